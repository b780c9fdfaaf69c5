package dev.netcode.messaging;

import dev.netcode.acks.Acks;
import dev.netcode.acks.SendBudget;
import dev.netcode.acks.SimulatedPath;
import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;

/** A channel wired to acks and a budget, as a client or a server does it. */
final class ChannelEnd implements MessageSink {
  private static final int OVERHEAD_BYTES = 52;

  final MessageChannel channel = new MessageChannel(4 << 20);
  final List<byte[]> game = new ArrayList<>();
  final List<byte[]> control = new ArrayList<>();
  IntSupplier roomBytes = () -> 1_150;
  BooleanSupplier withholdsAck = () -> false;
  private final Acks acks = new Acks(channel);
  private final SendBudget budget = new SendBudget(256_000);
  private final BitWriter out = new BitWriter();

  void update(SimulatedPath incoming, SimulatedPath outgoing, long nowNanos) {
    incoming.poll(nowNanos, this::receive);
    channel.deliver(this);
    acks.expire(nowNanos);
    budget.adapt(acks, nowNanos);
    int count = 0;
    do {
      out.clear();
      long sequence = acks.writeHeader(out, nowNanos);
      int room = roomBytes.getAsInt();
      int startBit = out.bitCount();
      channel.write(out, sequence, room);
      if (out.bitCount() - startBit > Math.max(1, room * Byte.SIZE)) {
        throw new AssertionError("a section overran its " + room + " bytes");
      }
      budget.spend(out.byteCount() + OVERHEAD_BYTES);
      outgoing.send(out.toByteArray(), out.byteCount() + OVERHEAD_BYTES, nowNanos);
    } while (++count < 16 && channel.hasPending() && budget.available(nowNanos) > 1_200);
  }

  private void receive(byte[] bytes, long arrivalNanos) {
    BitReader in = new BitReader().wrap(bytes);
    long sequence = acks.readHeader(in, arrivalNanos);
    if (sequence != Acks.STALE) {
      channel.read(in);
      if (in.remainingBits() >= Byte.SIZE) {
        throw new AssertionError("a section was not read to its end");
      }
      if (!withholdsAck.getAsBoolean()) {
        acks.stored(sequence);
      }
    }
  }

  @Override
  public void message(ReliableStream stream, byte[] bytes, int offset, int length) {
    (stream == ReliableStream.GAME ? game : control)
        .add(Arrays.copyOfRange(bytes, offset, offset + length));
  }
}
