package dev.netcode.fuzz;

import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Damages the datagrams of one direction as a script says. Starting from honest traffic reaches far
 * deeper than random bytes, which seldom pass the first header.
 */
final class Tampering implements ClientTransport {
  private final ClientTransport honest;
  private final ByteBuffer script;
  private final boolean upward;

  Tampering(ClientTransport honest, ByteBuffer script, boolean upward) {
    this.honest = honest;
    this.script = script;
    this.upward = upward;
  }

  @Override
  public void send(byte[] payload, int length) {
    byte[] bytes = Arrays.copyOf(payload, length);
    bytes = upward ? tamper(bytes) : bytes;
    honest.send(bytes, bytes.length);
  }

  @Override
  public void poll(Receiver receiver) {
    honest.poll(
        new Receiver() {
          @Override
          public void received(byte[] payload, int offset, int length, long arrivalNanos) {
            byte[] bytes = Arrays.copyOfRange(payload, offset, offset + length);
            bytes = upward ? bytes : tamper(bytes);
            receiver.received(bytes, 0, bytes.length, arrivalNanos);
          }

          @Override
          public void closed(Disconnect why) {
            receiver.closed(why);
          }
        });
  }

  private byte[] tamper(byte[] bytes) {
    int action = next() % 16;
    if (action < 10) {
      return bytes;
    }
    int at = (next() << 8 | next()) % bytes.length;
    if (action == 10) {
      return Arrays.copyOf(bytes, at);
    }
    if (action < 14) {
      bytes[at] = (byte) (bytes[at] ^ (1 << (next() % 8)));
      return bytes;
    }
    int count =
        Math.min(
            next() * (action == 14 ? 1 : 5) / 2,
            Math.min(script.remaining(), maxPayloadBytes() - at));
    byte[] spliced = Arrays.copyOf(bytes, Math.max(bytes.length, at + count));
    script.get(spliced, at, count);
    return spliced;
  }

  private int next() {
    return script.hasRemaining() ? script.get() & 0xFF : 0;
  }

  @Override
  public ConnectionState state() {
    return honest.state();
  }

  @Override
  public long nanoTime() {
    return honest.nanoTime();
  }

  @Override
  public int maxPayloadBytes() {
    return honest.maxPayloadBytes();
  }

  @Override
  public void flush() {
    honest.flush();
  }

  @Override
  public void close() {
    honest.close();
  }
}
