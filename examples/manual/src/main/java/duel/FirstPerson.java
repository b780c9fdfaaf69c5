package duel;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.Axis;
import dev.netcode.field.Degrees;
import dev.netcode.field.Position;
import dev.netcode.math.Vec3;

/** A camera that turns at frame rate, as the page on drawing shows it. */
public final class FirstPerson {
  public record Move(@Axis float forward, @Degrees float yaw) {}

  public record Runner(@Position Vec3 position, @Degrees float yaw) {}

  public interface Camera {
    void place(Vec3 position, float yaw);
  }

  private float yaw;

  public void frame(GameClient<Move> client, Camera camera, float forward, float mouseDeltaX) {
    yaw += mouseDeltaX;
    client.update(new Move(forward, yaw));
    EntityView<Runner> own = client.controlled(Runner.class);
    if (own != null) {
      camera.place(own.rendered().position(), yaw);
    }
  }
}
