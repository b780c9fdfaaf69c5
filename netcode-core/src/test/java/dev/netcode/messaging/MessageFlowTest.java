package dev.netcode.messaging;

import static dev.netcode.acks.SimulatedPath.MILLI;
import static dev.netcode.acks.SimulatedPath.SECOND;
import static dev.netcode.messaging.MessageChannel.MAX_MESSAGE_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.acks.SimulatedPath;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageFlowTest {
  private final ChannelEnd sender = new ChannelEnd();
  private final ChannelEnd receiver = new ChannelEnd();
  private final SimulatedPath down = new SimulatedPath(1, 50 * MILLI);
  private final SimulatedPath up = new SimulatedPath(2, 50 * MILLI);
  private final Random random = new Random(5);
  private final List<byte[]> game = new ArrayList<>();
  private final List<byte[]> control = new ArrayList<>();
  private long now;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void everyMessageArrivesOnceAndInOrderOnABadLink(int seed) {
    random.setSeed(seed * 7_919L);
    for (SimulatedPath wire : List.of(down, up)) {
      wire.loss = random.nextDouble(0.2);
      wire.duplication = 0.1;
      wire.jitterNanos = random.nextLong(50 * MILLI);
    }
    sender.roomBytes = () -> random.nextInt(-5, 1_150);
    receiver.withholdsAck = () -> random.nextInt(20) == 0;
    for (int count = 0; count < 600; count++) {
      ReliableStream stream = random.nextInt(4) == 0 ? ReliableStream.CONTROL : ReliableStream.GAME;
      offer(stream, random.nextInt(1 << random.nextInt(17)));
      step();
      assertThat(sender.channel.isDelivered(ReliableStream.GAME, receiver.game.size() + 1))
          .isFalse();
    }
    finish();
  }

  @Test
  void aMegabyteFlowsNearTheBudgetAndDoesNotDelayControl() {
    down.loss = 0.05;
    up.loss = 0.05;
    offer(ReliableStream.GAME, 1 << 20);
    runUntil(() -> now > SECOND);
    offer(ReliableStream.CONTROL, 3_000);
    runUntil(() -> !receiver.control.isEmpty());
    assertThat(now).isLessThan(1_400 * MILLI);
    runUntil(() -> !receiver.game.isEmpty());
    // With headers and resends, the full budget would take 4.6 s.
    assertThat(now).isLessThan(5_500 * MILLI);
    finish();
  }

  @Test
  void aNewConnectionCarriesTwentyFiveKilobytesWithinASecond() {
    down.loss = 0.05;
    up.loss = 0.05;
    offer(ReliableStream.CONTROL, 25_000);
    runUntil(() -> !receiver.control.isEmpty());
    assertThat(now).isLessThan(SECOND);
  }

  @Test
  void carriesMessagesUpToTheLimitAndNamesItBeyond() {
    offer(ReliableStream.GAME, MAX_MESSAGE_BYTES - 1);
    offer(ReliableStream.GAME, MAX_MESSAGE_BYTES);
    assertThatThrownBy(() -> offer(ReliableStream.GAME, MAX_MESSAGE_BYTES + 1))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(String.valueOf(MAX_MESSAGE_BYTES));
    for (int length : new int[] {0, 1, 127, 128, 16_383, 16_384}) {
      offer(ReliableStream.GAME, length);
    }
    finish();
  }

  @Test
  void carriesAHundredThousandTinyMessages() {
    down.loss = 0.05;
    for (int count = 0; count < 100_000; count++) {
      offer(ReliableStream.GAME, count % 5);
    }
    finish();
  }

  @Test
  void progressesInSixtyFourBytesAfterLargerChunksWereLost() {
    offer(ReliableStream.GAME, 20_000);
    down.loss = 1;
    runUntil(() -> now > 60 * SECOND);
    down.loss = 0.1;
    sender.roomBytes = () -> 64;
    finish();
  }

  @Test
  void unreliableMessagesArriveAtMostOnce() {
    down.loss = 0.1;
    down.duplication = 0.5;
    receiver.withholdsAck = random::nextBoolean;
    for (int number = 0; number < 1_000; number++) {
      sender.channel.offerUnreliable(ByteBuffer.allocate(4 + number % 997).putInt(number).array());
      step();
    }
    assertThat(receiver.game.stream().map(bytes -> ByteBuffer.wrap(bytes).getInt()).toList())
        .doesNotHaveDuplicates()
        .hasSizeBetween(850, 950);
  }

  private void offer(ReliableStream stream, int length) {
    byte[] message = new byte[length];
    random.nextBytes(message);
    assertThat(sender.channel.offer(stream, message)).isTrue();
    (stream == ReliableStream.GAME ? game : control).add(message);
  }

  private void finish() {
    runUntil(() -> sender.channel.queuedBytes() == 0);
    runUntil(() -> receiver.game.size() >= game.size());
    assertThat(Arrays.deepEquals(receiver.game.toArray(), game.toArray())).isTrue();
    assertThat(Arrays.deepEquals(receiver.control.toArray(), control.toArray())).isTrue();
    assertThat(sender.channel.offeredCount(ReliableStream.GAME)).isEqualTo(game.size());
    assertThat(sender.channel.isDelivered(ReliableStream.GAME, game.size())).isTrue();
    assertThat(sender.channel.hasPending()).isFalse();
  }

  private void runUntil(BooleanSupplier done) {
    while (!done.getAsBoolean()) {
      assertThat(now).isLessThan(300 * SECOND);
      step();
    }
  }

  private void step() {
    sender.update(up, down, now);
    receiver.update(down, up, now);
    now += SECOND / 60;
  }
}
