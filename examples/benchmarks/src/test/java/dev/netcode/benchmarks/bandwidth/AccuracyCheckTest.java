package dev.netcode.benchmarks.bandwidth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.netcode.field.EntityId;
import dev.netcode.math.Vec3;
import org.junit.jupiter.api.Test;

class AccuracyCheckTest {
  private static final EntityId ID = new EntityId(1);

  private final AccuracyCheck audit = new AccuracyCheck((id, tick) -> pose(tick + 0.004f, 359.99f));

  @Test
  void aValueMayBeRoundedOrStayBehind() {
    audit.check(ID, pose(5, 0), 7);
    audit.check(ID, pose(8, 0), 8);
    audit.check(ID, pose(8, 0), 9);
    assertThat(audit.rightValues).isEqualTo(2);
    assertThat(audit.undecodedValues).isEqualTo(1);
  }

  @Test
  void aValueThatIsOneStepOffFails() {
    audit.check(ID, pose(7, 0), 7);
    assertThatIllegalStateException().isThrownBy(() -> audit.check(ID, pose(8.01f, 0), 8));
    assertThatIllegalStateException().isThrownBy(() -> audit.check(ID, pose(9, 360f / 4096), 9));
  }

  private static BodyPose pose(float x, float yaw) {
    return new BodyPose(new Vec3(x, 0, 0), yaw, 0);
  }
}
