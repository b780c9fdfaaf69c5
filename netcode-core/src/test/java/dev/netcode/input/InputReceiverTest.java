package dev.netcode.input;

import static dev.netcode.input.Ends.jump;
import static dev.netcode.input.Ends.walk;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.input.Ends.Arrival;
import dev.netcode.input.Ends.Move;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputReceiverTest {
  private final Ends ends = new Ends(100);
  private final InputReceiver<Move> receiver = ends.receiver;

  @Test
  void isBlankUntilTheFirstInput() {
    ends.deliver(ends.write(1));
    assertThat(ends.take(30)).containsOnly(Ends.SCHEMA.blank());
    assertThat(receiver.wasOnTime()).isFalse();
    assertThat(receiver.viewClaim().viewTick).isNaN();
    assertThat(receiver.presentInputs()).isZero();
    assertThat(receiver.lateInputs()).isZero();
  }

  @Test
  void repeatsHeldValuesFor250MillisecondsAndThenKeepsOnlyTheAim() {
    ends.deliver(ends.play(101, jump(45)));
    assertThat(ends.take()).isEqualTo(jump(45));
    assertThat(ends.take(15)).containsOnly(walk(45));
    assertThat(ends.take(100)).containsOnly(new Move(0, 0, 45, 0, false, false));
    ends.feedBack();
    assertThat(ends.sender.lateInputs()).isEqualTo(receiver.lateInputs()).isEqualTo(115);
    ends.deliver(ends.play(ends.serverTick + 1, walk(90)));
    assertThat(ends.take()).isEqualTo(walk(90));
  }

  @Test
  void aLateInputRefreshesTheHeldValuesUnlessANewerOneHas() {
    byte[] older = ends.play(101, walk(45));
    byte[] newer = ends.play(102, walk(90));
    ends.take(5);
    ends.deliver(newer);
    ends.deliver(older);
    assertThat(ends.take(15)).containsOnly(walk(90));
    assertThat(receiver.wasOnTime()).isFalse();
  }

  @Test
  void inputsUpToASecondEarlyAllWaitForTheirTicks() {
    for (int tick = 101; tick <= 160; tick++) {
      ends.deliver(ends.play(tick, walk(45 * (tick % 3))));
    }
    for (int tick = 101; tick <= 160; tick++) {
      assertThat(ends.take()).isEqualTo(walk(45 * (tick % 3)));
    }
  }

  @Test
  void theWaitRunsFromTheFirstArrival() {
    ends.deliver(ends.play(103, walk(0)));
    ends.take();
    ends.deliver(ends.play(104, walk(0)));
    ends.take(2);
    assertThat(receiver.lastWaitTicks()).isEqualTo(2.25);
  }

  @Test
  void reportsTheLeastEarlyInputEvenIfItWasLost() {
    ends.deliver(ends.play(101, walk(0)));
    for (long tick = 102; tick < 107; tick++) {
      ends.play(tick, walk(0));
      ends.take();
    }
    ends.deliver(ends.play(107, walk(0)));
    List<Arrival> arrivals = ends.feedBack();
    assertThat(arrivals).extracting(Arrival::tick).containsExactly(102L);
    assertThat(arrivals.get(0).earlyTicks()).isCloseTo(-3.75, within(0.01));
    ends.take();
    assertThat(ends.feedBack()).isEmpty();
  }

  @Test
  void aReportOfAnEarlierUseOfATickIsIgnored() {
    ends.deliver(ends.play(105, walk(0)));
    ends.play(105, walk(0));
    assertThat(ends.feedBack()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(longs = {30_000, -30_000, Integer.MAX_VALUE, Long.MIN_VALUE + 1, Long.MAX_VALUE})
  void aFarOffLabelIsDroppedAndBlocksNothing(long label) {
    Ends ends = new Ends(1000);
    ends.deliver(ends.play(1001, walk(45)));
    ends.deliver(new Ends(0).play(label, jump(90)));
    assertThat(ends.receiver.droppedInputs()).isOne();
    ends.deliver(ends.play(1002, jump(135)));
    assertThat(ends.take(3)).containsExactly(walk(45), jump(135), walk(135));
  }

  @Test
  void aClientThatIsFarAheadIsTold() {
    ends.deliver(ends.play(3700, walk(0)));
    assertThat(ends.feedBack().get(0).earlyTicks()).isCloseTo(3599.25, within(0.01));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 8, 15, 16})
  void inputWorksAfterAnyNumberOfJumpsDuringAnOutage(int jumps) {
    ends.deliver(ends.play(101, walk(45)));
    for (int jump = 0; jump < jumps; jump++) {
      ends.play(101, walk(45));
    }
    ends.take(30);
    ends.deliver(ends.play(131, walk(90)));
    assertThat(ends.take()).isEqualTo(walk(90));
  }

  @Test
  void anUnchangedInputIsTheSameRecord() {
    ends.sender.frame(walk(45), ViewClaim.at(0));
    assertThat(ends.sender.nextTick(101)).isSameAs(ends.sender.nextTick(102));
    ends.deliver(ends.write(1));
    assertThat(ends.take()).isEqualTo(walk(45)).isSameAs(ends.take());
  }
}
