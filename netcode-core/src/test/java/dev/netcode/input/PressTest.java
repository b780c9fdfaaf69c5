package dev.netcode.input;

import static dev.netcode.input.Ends.jump;
import static dev.netcode.input.Ends.walk;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.input.Ends.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PressTest {
  private final Ends ends = new Ends(100);
  private final InputSender<Move> sender = ends.sender;

  @Test
  void eachPressBetweenTicksGetsATickWithTheAimAndViewOfItsFrame() {
    sender.frame(jump(45), ViewClaim.at(90.5));
    sender.frame(jump(90), ViewClaim.at(90.75));
    sender.frame(walk(135), ViewClaim.at(91));
    List<Move> predicted = nextTicks(101, 103);
    assertThat(predicted).containsExactly(jump(45), jump(90), walk(135));
    byte[] packet = ends.write(0);
    ends.deliver(packet);
    ends.deliver(packet);
    for (int index = 0; index < 3; index++) {
      assertThat(ends.take()).isEqualTo(predicted.get(index));
      assertThat(ends.receiver.viewClaim().viewTick).isEqualTo(90.5 + index / 4.0);
      assertThat(ends.receiver.wasOnTime()).isTrue();
    }
    assertThat(ends.take(30)).noneMatch(Move::jump);
  }

  @Test
  void aHeldPressBuildsNoBacklogAndCrowdsOutNoOther() {
    for (int frame = 0; frame < 100; frame++) {
      sender.frame(new Move(0, 0, 0, 0, frame == 50, true), ViewClaim.at(0));
    }
    List<Move> moves = nextTicks(101, 120);
    assertThat(moves).filteredOn(Move::fire).hasSize(4);
    assertThat(moves).filteredOn(Move::jump).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "15, 1", "16, 1", "17, 0"})
  void aPressHappensOnceIfItIsUpTo250MillisecondsLate(int lostPackets, int jumps) {
    ends.play(101, jump(45));
    ends.take();
    for (int lost = 1; lost < lostPackets; lost++) {
      ends.play(ends.serverTick + 1, walk(90));
      ends.take();
    }
    ends.deliver(ends.play(ends.serverTick + 1, walk(90)));
    assertThat(ends.take()).isEqualTo(jumps == 1 ? jump(45) : walk(90));
    assertThat(ends.receiver.wasOnTime()).isEqualTo(jumps == 0);
    assertThat(ends.receiver.viewClaim().viewTick)
        .isEqualTo((jumps == 1 ? 101 : ends.serverTick) - 5.25);
    ends.deliver(ends.play(ends.serverTick + 1, walk(90)));
    assertThat(ends.take(30)).noneMatch(Move::jump);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lost", "received", "acknowledged"})
  void aBackwardJumpNeitherRepeatsNorLosesAPress(String fate) {
    byte[] old = ends.play(140, jump(45));
    if (!fate.equals("lost")) {
      ends.deliver(old);
    }
    if (fate.equals("acknowledged")) {
      ends.feedBack();
    }
    sender.jumped();
    List<Move> moves = new ArrayList<>();
    for (long tick = 102; tick < 160; tick++) {
      ends.deliver(ends.play(tick, walk(90)));
      ends.deliver(old);
      moves.add(ends.take());
    }
    assertThat(moves.subList(0, 3)).anyMatch(move -> move.jump() && move.yaw() == 45);
    assertThat(moves).filteredOn(Move::jump).hasSize(1);
    assertThat(moves.subList(3, moves.size())).containsOnly(walk(90));
  }

  @Test
  void everyPressHappensOnceAndInOrderThroughLossReorderingAndWrapping() {
    Random random = new Random(1);
    List<byte[]> inFlight = new ArrayList<>();
    List<Move> predicted = new ArrayList<>();
    List<Move> pressed = new ArrayList<>();
    List<Move> happened = new ArrayList<>();
    // Enough for the serial and the tick to wrap on the wire.
    int ticks = 140_000;
    for (int index = 0; index < ticks + 30; index++) {
      boolean press = index < ticks && random.nextBoolean();
      sender.frame(new Move(random.nextFloat(), 0, index, 0, press, false), ViewClaim.at(index));
      predicted.add(sender.nextTick(103 + index));
      if (press) {
        pressed.add(predicted.get(index));
      }
      byte[] packet = ends.write(2);
      for (int copies = (random.nextInt(8) + 2) / 3 % 3; copies > 0; copies--) {
        inFlight.add(packet);
      }
      while (inFlight.size() > 2) {
        ends.deliver(inFlight.remove(random.nextInt(2)));
      }
      Move move = ends.take();
      if (move.jump()) {
        happened.add(move);
      }
      if (ends.receiver.wasOnTime()) {
        assertThat(move).isEqualTo(predicted.get(index - 2));
      }
      if (random.nextInt(4) == 0) {
        ends.feedBack();
      }
    }
    assertThat(ends.receiver.lateInputs()).isBetween(1000L, ticks / 2L);
    assertThat(happened.size()).isEqualTo(pressed.size()).isGreaterThan(65_536);
    assertThat(happened.stream().map(Move::yaw).toList())
        .isEqualTo(pressed.stream().map(Move::yaw).toList());
  }

  @Test
  void heldInputReleasesPressesAndNothingElse() {
    HeldInput<Move> held = new HeldInput<>(Ends.SCHEMA);
    Move walking = walk(45);
    assertThat(held.withoutPresses(walking)).isSameAs(walking);
    assertThat(held.withoutPresses(jump(90))).isEqualTo(walk(90));
  }

  private List<Move> nextTicks(long first, long last) {
    return LongStream.rangeClosed(first, last).mapToObj(sender::nextTick).toList();
  }
}
