package dev.netcode.protocol;

import dev.netcode.acks.Acks;
import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.transport.Farewell;
import java.util.function.ObjIntConsumer;

/**
 * Keeps sending a closed connection's reliable messages, with the same acknowledgements and budget,
 * until they arrive or time runs out.
 */
final class MessageFarewell implements Farewell {
  // A peer that has crashed or stopped updating should not hold up a close for the whole deadline.
  private static final long PATIENCE_NANOS = 2_000_000_000L;
  private static final int PATIENT_ROUND_TRIPS = 2;

  private final PacketChannel channel;
  private final Hello hello;
  private final long lastRoundNanos;
  private final BitReader in = new BitReader();
  private final BitWriter out = new BitWriter();
  private boolean started;
  private long startNanos;
  private long heardNanos;

  MessageFarewell(PacketChannel channel, Hello hello, long lastRoundNanos) {
    this.channel = channel;
    this.hello = hello;
    this.lastRoundNanos = lastRoundNanos;
    channel.messages.ignoreCredit();
  }

  @Override
  public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
    try {
      if (in.wrap(bytes, offset, length).readFlag() && hello.compare(in) != null) {
        return;
      }
      long sequence = channel.acks.readHeader(in, arrivalNanos);
      if (sequence != Acks.STALE) {
        // Nobody is left to read the content, and a peer that has closed too waits for this ack.
        channel.acks.stored(sequence);
        heardNanos = arrivalNanos;
      }
    } catch (MalformedException ignored) {
      // It acknowledges nothing, and the endpoint that would count it has closed.
    }
  }

  @Override
  public boolean advance(long nowNanos, ObjIntConsumer<byte[]> sender) {
    if (!started) {
      started = true;
      startNanos = nowNanos;
      heardNanos = nowNanos;
      // Unreliable messages are not waited for, so they get one datagram whatever the budget.
      if (channel.messages.hasPending(fullRoom())) {
        channel.sendMessages(out, fullRoom(), nowNanos, sender);
      }
    }
    long patienceNanos = PATIENCE_NANOS + PATIENT_ROUND_TRIPS * channel.acks.roundTripNanos();
    if (!channel.messages.owesGameMessages()
        || nowNanos - startNanos >= DEADLINE_NANOS
        || nowNanos - heardNanos >= patienceNanos) {
      return false;
    }
    channel.acks.expire(nowNanos);
    channel.budget.adapt(channel.acks, nowNanos);
    for (int room = channel.backlogRoom(nowNanos); room > 0; room = channel.backlogRoom(nowNanos)) {
      channel.sendMessages(out, room, nowNanos, sender);
    }
    return true;
  }

  @Override
  public void sendAll(ObjIntConsumer<byte[]> sender) {
    channel.messages.restartGameStream();
    while (channel.messages.hasPending(fullRoom())) {
      // Taking each datagram as delivered moves the stream's window on.
      channel.messages.delivered(channel.sendMessages(out, fullRoom(), lastRoundNanos, sender));
    }
  }

  private int fullRoom() {
    return channel.maxPayloadBytes - PacketChannel.HEADER_BYTES;
  }
}
