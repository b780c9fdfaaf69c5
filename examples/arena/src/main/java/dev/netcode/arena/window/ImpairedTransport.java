package dev.netcode.arena.window;

import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;

/**
 * A client's transport with the latency and loss that the player has added. A proxy cannot add them
 * to a game that is joined by invite, because that client picks its own path to the host.
 *
 * <p>The whole round trip is added to incoming datagrams, whose time of arrival can be set exactly.
 * An outgoing one could leave only in a later frame, which would add jitter.
 */
final class ImpairedTransport implements ClientTransport {
  private static final int MAX_HELD_DATAGRAMS = 1024;

  private final ClientTransport real;
  private final Conditions conditions;
  private final Random random;

  private final ArrayDeque<Held> incoming = new ArrayDeque<>();

  ImpairedTransport(ClientTransport real, Conditions conditions, Random random) {
    this.real = real;
    this.conditions = conditions;
    this.random = random;
  }

  @Override
  public void poll(Receiver receiver) {
    real.poll(
        new Receiver() {
          @Override
          public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
            hold(Arrays.copyOfRange(bytes, offset, offset + length), arrivalNanos);
          }

          @Override
          public void closed(Disconnect why) {
            // The last messages of a server that has closed are not sent again.
            while (!incoming.isEmpty()) {
              byte[] bytes = incoming.remove().bytes;
              receiver.received(bytes, 0, bytes.length, nanoTime());
            }
            receiver.closed(why);
          }
        });
    while (!incoming.isEmpty() && nanoTime() - incoming.element().dueNanos >= 0) {
      Held held = incoming.remove();
      receiver.received(held.bytes, 0, held.bytes.length, held.dueNanos);
    }
  }

  @Override
  public void send(byte[] payload, int length) {
    if (survives()) {
      real.send(payload, length);
    }
  }

  @Override
  public void flush() {

    real.flush();
  }

  @Override
  public ConnectionState state() {
    return real.state();
  }

  @Override
  public boolean isLocal() {
    return real.isLocal();
  }

  @Override
  public long nanoTime() {
    return real.nanoTime();
  }

  @Override
  public int maxPayloadBytes() {
    return real.maxPayloadBytes();
  }

  @Override
  public Map<String, Long> drops() {
    return real.drops();
  }

  @Override
  public void close() {
    incoming.clear();
    real.close();
  }

  @Override
  public void close(Farewell farewell) {
    incoming.clear();
    real.close(farewell);
  }

  private boolean survives() {
    return random.nextInt(100) >= conditions.lossPercent();
  }

  private void hold(byte[] bytes, long arrivalNanos) {
    if (survives() && incoming.size() < MAX_HELD_DATAGRAMS) {
      long dueNanos = arrivalNanos + conditions.latencyMillis() * 1_000_000L;
      // When the player lowers the latency, the datagrams stay in order.
      Held last = incoming.peekLast();
      incoming.add(
          new Held(bytes, last != null && last.dueNanos - dueNanos > 0 ? last.dueNanos : dueNanos));
    }
  }

  private static final class Held {
    final byte[] bytes;
    final long dueNanos;

    Held(byte[] bytes, long dueNanos) {
      this.bytes = bytes;
      this.dueNanos = dueNanos;
    }
  }
}
