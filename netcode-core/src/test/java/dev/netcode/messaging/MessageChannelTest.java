package dev.netcode.messaging;

import static dev.netcode.messaging.MessageChannel.MAX_DELIVERED_MESSAGES;
import static dev.netcode.messaging.MessageChannel.MAX_MESSAGE_BYTES;
import static dev.netcode.messaging.MessageChannel.MAX_UNRELIABLE_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MessageChannelTest {
  private final MessageChannel sender = new MessageChannel(4 << 20);
  private final MessageChannel receiver = new MessageChannel(4 << 20);
  private final List<Integer> lengths = new ArrayList<>();
  private final MessageSink sink = (stream, bytes, offset, length) -> lengths.add(length);
  private long nextSequence;

  @Test
  void writesOneBitWhenIdle() {
    BitWriter out = new BitWriter();
    sender.write(out, 0, 1_000);
    assertThat(out.bitCount()).isEqualTo(1);
  }

  @Test
  void aFullGameStreamRefusesMoreButLeavesRoomForControl() {
    MessageChannel channel = new MessageChannel(320);
    for (int count = 0; count < 10; count++) {
      assertThat(channel.offer(ReliableStream.GAME, new byte[0])).isTrue();
    }
    assertThat(channel.offer(ReliableStream.GAME, new byte[0])).isFalse();
    assertThat(channel.offer(ReliableStream.CONTROL, new byte[8])).isTrue();
    assertThat(channel.queuedBytes()).isEqualTo(360);
  }

  @Test
  void boundsBothQueuesOfUnreliableMessages() {
    int accepted = 0;
    while (accepted < 1_000 && sender.offerUnreliable(new byte[MAX_UNRELIABLE_BYTES])) {
      accepted++;
    }
    assertThat(accepted).isEqualTo(63);
    assertThat(sender.droppedUnreliableCount()).isEqualTo(1);
    byte[] section = write(1_100);
    for (int count = 0; count < 1_000; count++) {
      read(section);
    }
    receiver.deliver(sink);
    assertThat(lengths).hasSize(262);
    assertThat(receiver.droppedUnreliableCount()).isEqualTo(738);
  }

  @Test
  void anUnreliableMessageWaitsForRoomWithoutHoldingUpSmallerOnes() {
    sender.offerUnreliable(new byte[MAX_UNRELIABLE_BYTES]);
    sender.offerUnreliable(new byte[5]);
    exchange(64);
    assertThat(lengths).containsExactly(5);
    assertThat(sender.hasPending()).isTrue();
    assertThat(sender.hasPending(MAX_UNRELIABLE_BYTES + 2)).isFalse();
    exchange(MAX_UNRELIABLE_BYTES + 3);
    assertThat(lengths).containsExactly(5, MAX_UNRELIABLE_BYTES);
  }

  @Test
  void reliableAndUnreliableMessagesShareTheRoom() {
    for (int count = 0; count < 400; count++) {
      sender.offer(ReliableStream.GAME, new byte[999]);
      sender.offerUnreliable(new byte[1_000]);
      exchange(count % 2 == 0 ? 200 : 1_100);
    }
    assertThat(lengths).filteredOn(length -> length == 999).hasSizeGreaterThan(100);
    assertThat(lengths).filteredOn(length -> length == 1_000).hasSizeGreaterThan(100);
  }

  @Test
  void aSenderStopsAtTheWindowWhileItsFirstChunkIsMissing() {
    sender.offer(ReliableStream.GAME, new byte[MAX_MESSAGE_BYTES]);
    write(1_100);
    while (sender.hasPending()) {
      exchange(1_100);
    }
    assertThat(nextSequence).isBetween(239L, 241L);
    sender.lost(0);
    while (sender.hasPending()) {
      exchange(1_100);
    }
    assertThat(lengths).containsExactly(MAX_MESSAGE_BYTES);
  }

  @Test
  void aReceiverThatIsNotEmptiedRefusesBytesAndLosesNone() {
    for (int count = 0; count < 30_000; count++) {
      sender.offer(ReliableStream.GAME, new byte[100]);
    }
    int refusals = 0;
    while (sender.hasPending()) {
      try {
        read(write(1_100));
        sender.delivered(nextSequence - 1);
      } catch (MalformedException refused) {
        sender.lost(nextSequence - 1);
        receiver.deliver(sink);
        assertThat(lengths).hasSize(++refusals * MAX_DELIVERED_MESSAGES);
      }
    }
    for (int count = 0; count < 4; count++) {
      receiver.deliver(sink);
    }
    assertThat(refusals).isPositive();
    assertThat(lengths).hasSize(30_000).containsOnly(100);
  }

  @Test
  void aSinkThatThrowsGetsTheNextMessageNext() {
    sender.offer(ReliableStream.GAME, new byte[1]);
    sender.offer(ReliableStream.GAME, new byte[2]);
    sender.offer(ReliableStream.CONTROL, new byte[3]);
    read(write(64));
    MessageSink failing =
        (stream, bytes, offset, length) -> {
          lengths.add(length);
          if (length == 1) {
            throw new IllegalStateException();
          }
        };
    assertThatThrownBy(() -> receiver.deliver(failing)).isInstanceOf(IllegalStateException.class);
    receiver.deliver(sink);
    assertThat(lengths).containsExactly(3, 1, 2);
  }

  @Test
  void refusesAnOversizeLengthAndAChunkPastTheWindow() {
    assertThatThrownBy(() -> read(chunk(MessageFraming.WINDOW_BYTES - 1, 0, 0)))
        .isInstanceOf(MalformedException.class)
        .hasMessageContaining("window");
    assertThatThrownBy(() -> read(chunk(0, 1, 42, 0xFF, 0xFF, 0x7F)))
        .isInstanceOf(MalformedException.class)
        .hasMessageContaining("size limit");
    receiver.deliver(sink);
    assertThat(lengths).containsExactly(1);
  }

  @Test
  void damagedSectionsThrowOnlyMalformedAndOnlyFromRead() {
    Random random = new Random(6);
    int malformed = 0;
    for (int round = 0; round < 2_000; round++) {
      MessageChannel channel = new MessageChannel(1);
      for (int count = 0; count < 20; count++) {
        byte[] section = chunk(random.nextInt(40), random.ints(9, 0, 140).toArray());
        section[random.nextInt(section.length)] ^= (byte) (1 << random.nextInt(8));
        try {
          channel.read(new BitReader().wrap(section));
        } catch (MalformedException expected) {
          malformed++;
        }
        channel.deliver(sink);
      }
    }
    assertThat(malformed).isPositive();
    assertThat(lengths).isNotEmpty();
  }

  private static byte[] chunk(int offset, int... bytes) {
    BitWriter out = new BitWriter();
    out.write(0b110, 3);
    out.write(offset, 20);
    out.write(bytes.length, 11);
    for (int value : bytes) {
      out.write(value, 8);
    }
    out.writeFlag(false);
    return out.toByteArray();
  }

  private byte[] write(int maxBytes) {
    BitWriter out = new BitWriter();
    sender.write(out, nextSequence++, maxBytes);
    return out.toByteArray();
  }

  private void read(byte[] section) {
    receiver.read(new BitReader().wrap(section));
  }

  private void exchange(int maxBytes) {
    read(write(maxBytes));
    sender.delivered(nextSequence - 1);
    receiver.deliver(sink);
  }
}
