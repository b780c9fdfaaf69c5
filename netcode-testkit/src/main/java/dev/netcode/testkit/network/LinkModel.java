package dev.netcode.testkit.network;

import dev.netcode.testkit.network.FaultRandom.FaultKind;

/**
 * Decides whether and when each datagram arrives, in one direction of one client. Times start at
 * zero.
 */
final class LinkModel {
  static final long LOST = -1;
  static final int IP_AND_UDP_BYTES = 28;

  private final FaultRandom dataRandom;
  private final FaultRandom controlRandom;
  private final int overheadBytes;
  private final Bottleneck bottleneck = new Bottleneck();
  private LinkSettings link;
  private long cutUntilNanos;
  private long inOrderNanos;
  private boolean inBurst;
  private boolean duplicated;
  private long controlPackets;
  private long datagrams;
  private long bytes;
  private long lost;

  /**
   * @param overheadBytes what a transport would add to the lengths given to {@link #send}
   */
  LinkModel(long seed, long client, Direction direction, Route route, int overheadBytes) {
    FaultRandom stream = new FaultRandom(seed).fork(client).fork(direction == Direction.UP ? 0 : 1);
    this.dataRandom = stream.fork(0);
    this.controlRandom = stream.fork(1);
    this.link = route.link(direction).settings;
    this.overheadBytes = overheadBytes;
  }

  void setLink(Link link) {
    this.link = link.settings;
  }

  void cutUntil(long endNanos) {
    cutUntilNanos = endNanos;
  }

  /**
   * Returns when the datagram arrives, or {@link #LOST}, which is certain if the caller drops it.
   */
  long send(long nowNanos, int length, boolean dropped) {
    long index = datagrams++;
    bytes += length;
    advanceBurst(index);
    long arrivalNanos = dropped ? LOST : cross(nowNanos, length + overheadBytes, index);
    assert arrivalNanos == LOST || arrivalNanos >= nowNanos : "an arrival precedes its send";
    if (arrivalNanos == LOST) {
      lost++;
    }
    duplicated =
        arrivalNanos != LOST && dataRandom.chance(FaultKind.DUPLICATION, index, link.duplication);
    return arrivalNanos;
  }

  /** Returns whether the datagram last sent arrives twice. */
  boolean duplicated() {
    return duplicated;
  }

  /**
   * Returns when a handshake, keep-alive or close would arrive, or {@link #LOST}. It is not
   * counted, and does not change what happens to any other datagram.
   */
  long sendControl(long nowNanos) {
    long index = controlPackets++;
    long tracedNanos = tracedNanos(nowNanos);
    if (isLost(controlRandom, index, nowNanos)
        || tracedNanos == DelayTrace.LOST
        || controlRandom.chance(FaultKind.BURST, index, link.burstLoss)) {
      return LOST;
    }
    return arrivalInOrder(controlRandom, index, bottleneck.peek(link, nowNanos)) + tracedNanos;
  }

  /** Returns a seed for the other random choices of whoever sends on this link. */
  long seed() {
    return controlRandom.fork(0).seed();
  }

  long datagrams() {
    return datagrams;
  }

  Traffic traffic() {
    return new Traffic(
        datagrams, bytes, bytes + datagrams * (overheadBytes + IP_AND_UDP_BYTES), lost);
  }

  private long cross(long nowNanos, int udpBytes, long index) {
    long tracedNanos = tracedNanos(nowNanos);
    if (isLost(dataRandom, index, nowNanos)
        || tracedNanos == DelayTrace.LOST
        || inBurst
        || udpBytes > link.largestDatagramBytes) {
      return LOST;
    }
    long departureNanos = bottleneck.enqueue(link, nowNanos, udpBytes + IP_AND_UDP_BYTES);
    if (departureNanos == Bottleneck.FULL) {
      return LOST;
    }
    inOrderNanos = arrivalInOrder(dataRandom, index, departureNanos);
    long heldNanos =
        dataRandom.chance(FaultKind.REORDERING, index, link.reordering) ? link.holdNanos : 0;
    return inOrderNanos + tracedNanos + heldNanos;
  }

  private boolean isLost(FaultRandom source, long index, long nowNanos) {
    return nowNanos < cutUntilNanos
        || link.isOutAt(nowNanos)
        || source.chance(FaultKind.LOSS, index, link.loss);
  }

  private long tracedNanos(long nowNanos) {
    return link.delayTrace == null ? 0 : link.delayTrace.delayNanosAt(nowNanos);
  }

  private long arrivalInOrder(FaultRandom source, long index, long departureNanos) {
    long delayNanos = link.latencyNanos;
    if (link.jitterNanos > 0) {
      delayNanos += (long) ((2 * source.roll(FaultKind.JITTER, index) - 1) * link.jitterNanos);
    }
    return Math.max(inOrderNanos, departureNanos + Math.max(0, delayNanos));
  }

  private void advanceBurst(long index) {
    double leave = 1 / link.burstLength;
    double enter = leave * link.burstLoss / (1 - link.burstLoss);
    inBurst =
        link.burstLoss > 0
            && dataRandom.chance(FaultKind.BURST, index, inBurst ? 1 - leave : enter);
  }
}
