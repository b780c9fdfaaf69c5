package dev.netcode.messaging;

import dev.netcode.acks.DeliveryListener;
import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection's messages, in both directions. It relies on {@link
 * dev.netcode.acks.Acks} to keep out duplicate and very old datagrams. Not thread-safe.
 */
public final class MessageChannel implements DeliveryListener {
  /** The largest reliable message. */
  public static final int MAX_MESSAGE_BYTES = (1 << 20) + 64;

  /** The largest unreliable message. It needs 3 bytes more room in {@link #write}. */
  public static final int MAX_UNRELIABLE_BYTES = 1_000;

  /** The most messages that one {@link #deliver} takes from each stream, and of unreliable ones. */
  public static final int MAX_DELIVERED_MESSAGES = 4_096;

  private static final int MAX_SECTION_BYTES = 1 << 16;
  private static final int MAX_LEAD_BITS = 2 * MAX_UNRELIABLE_BYTES * Byte.SIZE;

  private final int maxQueuedBytes;
  private final StreamSender gameSender = new StreamSender(ReliableStream.GAME);
  private final StreamSender controlSender = new StreamSender(ReliableStream.CONTROL);
  private final StreamReceiver gameReceiver = new StreamReceiver();
  private final StreamReceiver controlReceiver = new StreamReceiver();
  private final UnreliableMessages unreliable = new UnreliableMessages();
  private @Nullable MessageRateLimit rateLimit;
  // How many more bits unreliable messages have had lately than the game's stream. Whichever of the
  // two is behind writes first, so that neither starves.
  private int unreliableLeadBits;
  // These flags let an idle connection skip the objects above, which saves cache misses.
  private boolean mayHaveOutgoing;
  private boolean mayHaveIncoming;
  private boolean controlFirst;

  /**
   * The game's stream may queue {@code maxQueuedBytes}, counting 32 more for every message. Those
   * who write to the control stream limit themselves.
   */
  public MessageChannel(int maxQueuedBytes) {
    if (maxQueuedBytes <= 0) {
      throw new IllegalArgumentException("the queue's size must be positive: " + maxQueuedBytes);
    }
    this.maxQueuedBytes = maxQueuedBytes;
  }

  /**
   * Limits the rate at which the peer's messages are delivered. The peer must {@link #obeyCredit}.
   */
  public void limitRate(MessageRateLimit limit) {
    rateLimit = limit;
  }

  /** Keeps the game's messages queued here while the peer is not ready to take them. */
  public void obeyCredit() {
    gameSender.obeyCredit();
  }

  /** Sends without waiting for credit, for a closing connection, which reads no more of it. */
  public void ignoreCredit() {
    gameSender.ignoreCredit();
  }

  /** Tells the rate limit the time. A time earlier than the last does nothing. */
  public void advance(long nowNanos) {
    if (rateLimit != null) {
      rateLimit.advance(nowNanos);
    }
  }

  /** Says whether anything that has arrived is still held here, whole or in part. */
  public boolean holdsIncoming() {
    return mayHaveIncoming;
  }

  /** Says whether whole messages of the game's stream are held back by the rate limit. */
  public boolean hasWaiting() {
    return gameReceiver.hasMessage();
  }

  /** Says whether any message of the game's stream is unacknowledged. */
  public boolean owesGameMessages() {
    return gameSender.queuedBytes() > 0;
  }

  /** Makes every unacknowledged message of the game's stream ready to go again. */
  public void restartGameStream() {
    gameSender.restart();
  }

  /**
   * Queues a reliable message, or returns false if its stream is full. The array is kept, and must
   * not change.
   */
  public boolean offer(ReliableStream stream, byte[] message) {
    checkSize(message, MAX_MESSAGE_BYTES);
    StreamSender sender = sender(stream);
    if (stream == ReliableStream.GAME
        && message.length + MessageFraming.QUEUE_OVERHEAD_BYTES
            > maxQueuedBytes - sender.queuedBytes()) {
      return false;
    }
    sender.add(message);
    mayHaveOutgoing = true;
    return true;
  }

  /** Queues a message that is sent once, or returns false if 64 KiB are waiting already. */
  public boolean offerUnreliable(byte[] message) {
    checkSize(message, MAX_UNRELIABLE_BYTES);
    mayHaveOutgoing = true;
    return unreliable.offer(message);
  }

  /** Returns the size of the unacknowledged messages of both streams, with their overhead. */
  public int queuedBytes() {
    long sum = (long) gameSender.queuedBytes() + controlSender.queuedBytes();
    return (int) Math.min(Integer.MAX_VALUE, sum);
  }

  /** Returns how many unreliable messages were dropped by a full queue or by the rate limit. */
  public long droppedUnreliableCount() {
    return unreliable.droppedCount();
  }

  /** Returns whether anything could be sent or resent now, given room. */
  public boolean hasPending() {
    return hasPending(MAX_SECTION_BYTES);
  }

  /** Returns whether {@link #write} would carry anything in this much room. */
  public boolean hasPending(int maxBytes) {
    int roomBits = roomBits(maxBytes);
    return mayHaveOutgoing
        && (controlSender.canWrite(roomBits)
            || gameSender.canWrite(roomBits)
            || unreliable.canWrite(roomBits));
  }

  /** Returns how many messages a stream has accepted. */
  public long offeredCount(ReliableStream stream) {
    return sender(stream).offeredCount();
  }

  /** Returns whether the first {@code count} messages of a stream were acknowledged whole. */
  public boolean isDelivered(ReliableStream stream, long count) {
    return sender(stream).acknowledgedCount() >= count;
  }

  /** Writes a datagram's section: at most {@code maxBytes}, but always its closing bit. */
  public void write(BitWriter out, long sequence, int maxBytes) {
    int endBit = out.bitCount() + roomBits(maxBytes);
    gameReceiver.writeCredit(out, sequence, endBit);
    if (mayHaveOutgoing) {
      // The two streams take turns to go first, so that a long transfer on one cannot starve the
      // other.
      controlFirst = !controlFirst;
      if (controlFirst) {
        controlSender.write(out, sequence, endBit);
      }
      if (unreliableLeadBits <= 0) {
        writeUnreliable(out, endBit);
      }
      int startBit = out.bitCount();
      gameSender.write(out, sequence, endBit);
      addLead(startBit - out.bitCount());
      writeUnreliable(out, endBit);
      controlSender.write(out, sequence, endBit);
      mayHaveOutgoing = queuedBytes() > 0 || hasPending();
    }
    out.writeFlag(false);
  }

  /**
   * Reads and stores a section. If this throws, the datagram must not be acknowledged. It throws
   * for an honest peer only if {@link #deliver} is called less than once in three datagrams and 1.5
   * MiB of a stream are waiting; the peer then sends the bytes again.
   */
  public void read(BitReader in) {
    while (in.readFlag()) {
      mayHaveIncoming = true;
      if (in.readFlag()) {
        readChunk(in);
      } else {
        unreliable.read(in, rateLimit);
      }
    }
  }

  /** Hands over complete messages: control, then the game's stream, then unreliable ones. */
  public void deliver(MessageSink sink) {
    deliver(sink, sink);
  }

  /** Like {@link #deliver(MessageSink)}, with a sink of their own for the unreliable ones. */
  public void deliver(MessageSink sink, MessageSink unreliableSink) {
    if (mayHaveIncoming) {
      boolean controlRemains = controlReceiver.deliver(ReliableStream.CONTROL, sink, null);
      boolean gameRemains = gameReceiver.deliver(ReliableStream.GAME, sink, rateLimit);
      boolean unreliableRemains = unreliable.deliver(unreliableSink);
      mayHaveIncoming = controlRemains || gameRemains || unreliableRemains;
    }
  }

  @Override
  public void delivered(long sequence) {
    if (mayHaveOutgoing) {
      controlSender.delivered(sequence);
      gameSender.delivered(sequence);
    }
  }

  @Override
  public void lost(long sequence) {
    gameReceiver.lost(sequence);
    if (mayHaveOutgoing) {
      controlSender.lost(sequence);
      gameSender.lost(sequence);
    }
  }

  private void readChunk(BitReader in) {
    boolean control = in.readFlag();
    long shortOffset = in.read(MessageFraming.OFFSET_BITS);
    int length = (int) in.read(MessageFraming.LENGTH_BITS);
    if (length == 0 && !control) {
      gameSender.credit(shortOffset);
    } else {
      (control ? controlReceiver : gameReceiver).readChunk(in, shortOffset, length);
    }
  }

  private void writeUnreliable(BitWriter out, int endBit) {
    int startBit = out.bitCount();
    unreliable.write(out, endBit);
    addLead(out.bitCount() - startBit);
  }

  private void addLead(int bits) {
    unreliableLeadBits =
        Math.max(-MAX_LEAD_BITS, Math.min(MAX_LEAD_BITS, unreliableLeadBits + bits));
  }

  private StreamSender sender(ReliableStream stream) {
    return stream == ReliableStream.CONTROL ? controlSender : gameSender;
  }

  private static int roomBits(int maxBytes) {
    return Math.max(0, Math.min(maxBytes, MAX_SECTION_BYTES)) * Byte.SIZE - 1;
  }

  private static void checkSize(byte[] message, int maxBytes) {
    if (message.length > maxBytes) {
      throw new IllegalArgumentException(
          "a message of " + message.length + " bytes is over the limit of " + maxBytes);
    }
  }
}
