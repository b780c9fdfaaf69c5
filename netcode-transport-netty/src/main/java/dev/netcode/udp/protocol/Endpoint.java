package dev.netcode.udp.protocol;

import java.net.InetSocketAddress;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** One end of the protocol, a server or a client. One thread passes it datagrams and the time. */
public abstract class Endpoint implements DrivenEndpoint {
  /** The interval between retries. A close has its own. */
  static final long RETRY_NANOS = 100_000_000;

  SessionSettings settings;
  final DatagramSink sink;
  final Drops drops;
  final Random random;

  // Scratch space for the packet being sealed and the body last opened. All sessions share it.
  final byte[] outgoing = new byte[PacketFormat.MAX_DATAGRAM_BYTES];
  final byte[] plain = new byte[PacketFormat.MAX_DATAGRAM_BYTES];

  /** The sink again if it finds paths through routers, or else null. */
  final @Nullable Traversal traversal;

  private boolean behind;
  private long wakeNanos;

  Endpoint(SessionSettings settings, DatagramSink sink, Drops drops, Random random, long nowNanos) {
    this.settings = settings;
    this.sink = sink;
    traversal = sink instanceof Traversal layer ? layer : null;
    this.drops = drops;
    this.random = random;
    wakeNanos = nowNanos;
  }

  @Override
  public final void receive(byte[] datagram, int length, InetSocketAddress from, long nowNanos) {
    if (length > PacketFormat.MAX_DATAGRAM_BYTES) {
      drops.count(Drop.OVERSIZE);
    } else if (TraversalFormat.isTraversal(datagram, length)) {
      receiveTraversal(datagram, length, from, nowNanos);
    } else if (traversal != null && HostTraversal.isAlias(from)) {
      drops.count(Drop.FORGED);
    } else {
      receivePlain(datagram, length, from, nowNanos);
    }
  }

  void receiveTraversal(byte[] packet, int length, InetSocketAddress from, long nowNanos) {
    if (traversal == null) {
      drops.count(Drop.MALFORMED);
    } else {
      traversal.receive(this, packet, length, from, nowNanos);
    }
  }

  /** Takes a datagram that came directly, or that has been taken out of a relay's. */
  final void receivePlain(byte[] datagram, int length, InetSocketAddress from, long nowNanos) {
    if (PacketFormat.isSealed(datagram, length)) {
      receiveSealed(datagram, length, from, nowNanos);
    } else if (PacketFormat.isHandshake(datagram, length)) {
      receiveHandshake(datagram, length, from, nowNanos);
    } else {
      drops.count(Drop.MALFORMED);
    }
  }

  @Override
  public final void setBehind(boolean behind) {
    this.behind = behind;
  }

  /** Changes the timeouts of every connection. Only a simulation does this. */
  public final void setSettings(SessionSettings settings) {
    this.settings = settings;
  }

  @Override
  public final long wakeNanos() {
    return wakeNanos;
  }

  @Override
  public final void advance(long nowNanos) {
    wakeNanos = nowNanos + 10 * RETRY_NANOS;
    if (traversal != null) {
      traversal.runTimers(this, nowNanos);
    }
    runTimers(nowNanos);
  }

  final boolean isBehind() {
    return behind;
  }

  /** Makes {@link #advance} due no later than the deadline. */
  final void wakeBy(long deadlineNanos) {
    if (deadlineNanos - wakeNanos < 0) {
      wakeNanos = deadlineNanos;
    }
  }

  abstract void receiveSealed(byte[] packet, int length, InetSocketAddress from, long nowNanos);

  abstract void receiveHandshake(byte[] packet, int length, InetSocketAddress from, long nowNanos);

  abstract void runTimers(long nowNanos);
}
