package dev.netcode.acks;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.bits.MalformedException;

/**
 * One end of a connection's sequence numbers and acknowledgements. Sequences count from zero. It
 * allocates only when more datagrams are in flight than ever before, and is not thread-safe.
 */
public final class Acks {
  /** The most datagrams that are unresolved at once. Older ones are declared lost. */
  public static final int WINDOW = 512;

  /** Stands for a duplicate, or a datagram 64 or more behind the newest. */
  public static final long STALE = -1;

  /** The largest header. */
  public static final int MAX_HEADER_BYTES = 10;

  // In each direction, this spans more datagrams than the fastest sender writes in 60 seconds.
  private static final int SEQUENCE_BITS = 18;

  final SentDatagrams sent;
  private final ReceivedDatagrams received = new ReceivedDatagrams();
  private final AckHeader header = new AckHeader();

  public Acks(DeliveryListener listener) {
    sent = new SentDatagrams(listener);
  }

  /**
   * Starts a datagram and returns its sequence. If the window is full, the listener first hears
   * that the datagram {@link #WINDOW} before it is lost.
   */
  public long writeHeader(BitWriter out, long nowNanos) {
    long sequence = sent.send(nowNanos);
    out.write(sequence, SEQUENCE_BITS);
    received.writeAck(out, nowNanos);
    return sequence;
  }

  /**
   * Reads a header and tells the listener what it resolves. Returns the peer's sequence or {@link
   * #STALE}. A stale or malformed header changes nothing.
   */
  public long readHeader(BitReader in, long arrivalNanos) {
    long sequence = Bits.nearest(in.read(SEQUENCE_BITS), SEQUENCE_BITS, received.newestArrived());
    boolean hasAck = header.read(in);
    long ack = header.ack(sent.next() - 1);
    if (hasAck && ack < 0) {
      throw new MalformedException("an ack names a datagram that was never sent");
    }
    if (!received.arrive(sequence, arrivalNanos)) {
      return STALE;
    }
    if (hasAck) {
      sent.acknowledge(ack, header, arrivalNanos);
    }
    return sequence;
  }

  /** Marks the datagram last read as decoded and stored. Only these are acknowledged. */
  public void stored(long sequence) {
    received.store(sequence);
  }

  /** Declares lost the datagrams that are unacknowledged after two round trips plus 250 ms. */
  public void expire(long nowNanos) {
    sent.expire(nowNanos);
  }

  /** Returns whether a round trip has been measured. Until then all three measures are zero. */
  public boolean hasRoundTrip() {
    return sent.roundTripCount() > 0;
  }

  /** Returns the smoothed round trip, without the time for which the peer held its acks. */
  public long roundTripNanos() {
    return sent.smoothedRoundTripNanos();
  }

  public long latestRoundTripNanos() {
    return sent.latestRoundTripNanos();
  }

  /** Returns the mean difference between one round trip and the next. */
  public long jitterNanos() {
    return sent.jitterNanos();
  }

  /** Returns the recent share of the peer's datagrams that never arrived, stored or not. */
  public double incomingLoss() {
    return received.lossShare();
  }

  /** Returns the recent share of sent datagrams that the peer did not store, or did not answer. */
  public double outgoingLoss() {
    return sent.lossShare();
  }
}
