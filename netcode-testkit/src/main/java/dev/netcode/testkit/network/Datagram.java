package dev.netcode.testkit.network;

import java.util.OptionalLong;

/** One datagram and its fate, as an observer sees it. Times are the network's. Immutable. */
public final class Datagram {
  private final Direction direction;
  private final long index;
  private final byte[] bytes;
  private final long sentNanos;
  private final long arrivalNanos;
  private final boolean duplicated;

  Datagram(
      Direction direction,
      long index,
      byte[] bytes,
      long sentNanos,
      long arrivalNanos,
      boolean duplicated) {
    this.direction = direction;
    this.index = index;
    this.bytes = bytes.clone();
    this.sentNanos = sentNanos;
    this.arrivalNanos = arrivalNanos;
    this.duplicated = duplicated;
  }

  /** Returns the way it travels. */
  public Direction direction() {
    return direction;
  }

  /** Returns how many datagrams went this way on this connection before it. */
  public long index() {
    return index;
  }

  /** Returns a copy of the payload. */
  public byte[] bytes() {
    return bytes.clone();
  }

  /** Returns the size of the payload. */
  public int length() {
    return bytes.length;
  }

  /** Returns when it was flushed. */
  public long sentNanos() {
    return sentNanos;
  }

  /** Returns when it arrives, or nothing if it is lost. */
  public OptionalLong arrivalNanos() {
    return isLost() ? OptionalLong.empty() : OptionalLong.of(arrivalNanos);
  }

  /** Returns whether it never arrives. */
  public boolean isLost() {
    return arrivalNanos == LinkModel.LOST;
  }

  /** Returns whether it arrives twice. */
  public boolean isDuplicated() {
    return duplicated;
  }

  @Override
  public String toString() {
    String fate = isLost() ? "lost" : "arrives at " + Quantities.millis(arrivalNanos);
    return "%s #%s, %s bytes, sent at %s, %s"
        .formatted(direction, index, bytes.length, Quantities.millis(sentNanos), fate);
  }

  /** Chooses datagrams as they are sent. */
  @FunctionalInterface
  public interface Filter {
    /** Returns whether to choose the datagram with this {@link #index()} and payload. */
    boolean test(Direction direction, long index, byte[] bytes);
  }
}
