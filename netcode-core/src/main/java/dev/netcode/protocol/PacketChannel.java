package dev.netcode.protocol;

import dev.netcode.acks.Acks;
import dev.netcode.acks.DeliveryListener;
import dev.netcode.acks.SendBudget;
import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.catalog.RecordTypes;
import dev.netcode.messaging.MessageChannel;
import dev.netcode.messaging.ReliableStream;
import dev.netcode.report.Transfer;
import dev.netcode.transport.Farewell;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The part of the datagram protocol that the client and the server share: the header,
 * acknowledgements, the byte budget and messages. A datagram starts with a flag for a hello, then
 * the acknowledgements, then a flag that is set if it holds only messages.
 */
public final class PacketChannel implements DeliveryListener {
  /** The least payload that a transport must carry: it holds the largest state and a header. */
  public static final int MIN_PAYLOAD_BYTES = 1_150;

  /** Waiting messages are guaranteed a quarter of the budget. */
  static final int MESSAGE_SHARE_DIVISOR = 4;

  // IPv4, UDP, and the transport's header and tag, which all take room on the link.
  private static final int OVERHEAD_BYTES = 52;
  private static final int MIN_BACKLOG_BYTES = 128;
  private static final int MAX_BACKLOG_DATAGRAMS = 16;
  static final int HEADER_BYTES = Acks.MAX_HEADER_BYTES + 1;

  final Acks acks = new Acks(this);
  final SendBudget budget;
  final MessageChannel messages;
  final BitWriter out;
  final int maxPayloadBytes;
  private final ObjIntConsumer<byte[]> sender;
  @Nullable DeliveryListener replication;
  private @Nullable TransferObserver transferObserver;
  private boolean ended;
  private int reservedBytes;
  private long roundNanos;
  private long bytesSent;
  private long bytesReceived;

  PacketChannel(SendLimits limits, BitWriter out, ObjIntConsumer<byte[]> sender) {
    this.out = out;
    this.sender = sender;
    maxPayloadBytes = limits.maxPayloadBytes();
    budget = new SendBudget(limits.bytesPerSecond());
    messages = new MessageChannel(limits.maxQueuedBytes());
  }

  /**
   * Queues an encoded message, unless too much is unacknowledged or the connection is over.
   *
   * @param stampBytes how many of its first bytes are not the game's record
   */
  public boolean offer(byte[] message, int stampBytes) {
    boolean queued = !ended && messages.offer(ReliableStream.GAME, message);
    if (queued) {
      note(Transfer.Stage.SENT_RELIABLY, message, stampBytes, message.length - stampBytes);
    }
    return queued;
  }

  public void offerUnreliable(byte[] message) {
    if (!ended) {
      messages.offerUnreliable(message);
      note(Transfer.Stage.SENT_UNRELIABLY, message, 0, message.length);
    }
  }

  /** Shows a listener each of the game's messages from now on. */
  public void observeTransfers(RecordTypes types, Consumer<Transfer> listener) {
    transferObserver = new TransferObserver(types, listener);
  }

  public void note(Transfer.Stage stage, byte[] bytes, int offset, int length) {
    if (transferObserver != null) {
      byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
      ByteBuffer content = ByteBuffer.wrap(copy).asReadOnlyBuffer();
      transferObserver
          .listener()
          .accept(new Transfer(stage, transferObserver.types().typeOf(copy), content));
    }
  }

  public int queuedBytes() {
    return messages.queuedBytes();
  }

  public long droppedUnreliableMessages() {
    return messages.droppedUnreliableCount();
  }

  public Acks acks() {
    return acks;
  }

  public int budgetBytesPerSecond() {
    return budget.bytesPerSecond();
  }

  public long bytesSent() {
    return bytesSent;
  }

  public long bytesReceived() {
    return bytesReceived;
  }

  /**
   * Starts the datagrams of one tick or snapshot, and returns the payload that the budget allows.
   */
  int beginRound(long nowNanos) {
    roundNanos = nowNanos;
    acks.expire(nowNanos);
    budget.adapt(acks, nowNanos);
    return availableBytes(nowNanos);
  }

  /** Returns the payload that the budget allows one more datagram. */
  int availableBytes(long nowNanos) {
    return budget.available(nowNanos) - OVERHEAD_BYTES;
  }

  long beginDatagram(boolean messagesOnly, long nowNanos) {
    return beginDatagram(out, messagesOnly, nowNanos);
  }

  private long beginDatagram(BitWriter writer, boolean messagesOnly, long nowNanos) {
    writer.clear();
    writer.writeFlag(false);
    long sequence = acks.writeHeader(writer, nowNanos);
    writer.writeFlag(messagesOnly);
    return sequence;
  }

  void send() {
    sender.accept(out.bytes(), out.byteCount());
    budget.spend(out.byteCount() + OVERHEAD_BYTES);
    bytesSent += out.byteCount();
  }

  /**
   * Returns the part of this round's budget to leave for messages. It adds up until some are sent,
   * because an unreliable one cannot be split to fit a small share.
   */
  int reserveForMessages(int budgetBytes) {
    int share = Math.max(0, budgetBytes / MESSAGE_SHARE_DIVISOR);
    reservedBytes =
        messages.hasPending() ? Math.min(reservedBytes, 2 * maxPayloadBytes) + share : 0;
    return reservedBytes;
  }

  /** Spends what is left of the budget on messages. It never borrows from the next round. */
  void sendBacklog(long nowNanos) {
    for (int sent = 0; sent < MAX_BACKLOG_DATAGRAMS && messages.hasPending(); sent++) {

      int room = backlogRoom(nowNanos);
      if (room == 0) {

        return;
      }
      messages.write(out, beginDatagram(true, nowNanos), room);
      send();
      reservedBytes = 0;
    }
  }

  /**
   * Stops sending, and returns the rest of the job for the transport, or null if the peer is owed
   * nothing. The farewell may run on another thread, so from here on this only answers questions.
   */
  public @Nullable Farewell farewell(Hello hello) {
    boolean owes = !ended && (messages.owesGameMessages() || messages.hasPending());
    end();
    return owes ? new MessageFarewell(this, hello, roundNanos) : null;
  }

  /** Takes no more messages to send, because the connection is over. */
  public void end() {
    ended = true;
    replication = null;
  }

  /** Sends a datagram of messages for a farewell, which has a writer and a sender of its own. */
  long sendMessages(BitWriter writer, int room, long nowNanos, ObjIntConsumer<byte[]> target) {
    long sequence = beginDatagram(writer, true, nowNanos);
    messages.write(writer, sequence, room);
    target.accept(writer.bytes(), writer.byteCount());
    budget.spend(writer.byteCount() + OVERHEAD_BYTES);
    return sequence;
  }

  /** Returns the room for messages that the budget leaves now, or 0 if none can go in it. */
  int backlogRoom(long nowNanos) {
    int room = Math.min(maxPayloadBytes, availableBytes(nowNanos)) - HEADER_BYTES;
    return room >= MIN_BACKLOG_BYTES && messages.hasPending(room) ? room : 0;
  }

  /** Returns the datagram's sequence, or {@link Acks#STALE}. */
  long readHeader(BitReader in, int length, long arrivalNanos) {
    bytesReceived += length;
    return acks.readHeader(in, arrivalNanos);
  }

  @Override
  public void delivered(long sequence) {
    messages.delivered(sequence);
    if (replication != null) {
      replication.delivered(sequence);
    }
  }

  @Override
  public void lost(long sequence) {
    messages.lost(sequence);
    if (replication != null) {
      replication.lost(sequence);
    }
  }

  private record TransferObserver(RecordTypes types, Consumer<Transfer> listener) {}
}
