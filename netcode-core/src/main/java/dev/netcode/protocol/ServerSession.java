package dev.netcode.protocol;

import dev.netcode.acks.Acks;
import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.input.InputReceiver;
import dev.netcode.input.SharedInputState;
import dev.netcode.messaging.MessageRateLimit;
import dev.netcode.messaging.MessageSink;
import dev.netcode.messaging.ReliableStream;
import dev.netcode.prediction.ControlledStateSender;
import dev.netcode.prediction.ExactStateCodec;
import dev.netcode.replication.ConnectionReplicator;
import dev.netcode.replication.EventOutbox;
import dev.netcode.simulation.Body;
import dev.netcode.transport.Farewell;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The server's end of one connection: it reads input datagrams and lays out snapshots. */
public final class ServerSession<I> {
  static final int SHORT_SNAPSHOT_BITS = 16;

  /** Stands for a part that holds only events. A snapshot is whole without such parts. */
  static final int EVENTS_PART = -1;

  // After this much silence the client may have lost count, so snapshots carry their full number.
  private static final long SILENCE_NANOS = 2_000_000_000L;
  // What the entity section needs even when it has no room for an entity.
  private static final int ENTITY_FRAMING_BYTES = 64;
  // What a snapshot takes before any entity, with the headers of the transport, UDP and IP.
  private static final int USUAL_HEADER_BYTES = 80;
  // More events than this get datagrams of their own, so that the entities need no further part.
  private static final int MAX_INLINE_EVENT_BYTES = 600;
  // Waiting events are guaranteed half of the budget, and get whatever entities leave.
  private static final int EVENT_SHARE_DIVISOR = 2;
  // Below this loss an event is sent once, and again only if it is lost.
  private static final double REPEATING_LOSS = 0.002;
  private static final int MIN_MESSAGE_BYTES = 64;
  private static final int MAX_INLINE_MESSAGE_BYTES = 300;

  // Entities get this much now and then even if the headers take the whole budget.
  private static final int TRICKLE_BYTES = 64;
  private static final int TRICKLE_SNAPSHOTS = 8;
  // A snapshot counts only if all its parts arrive, so a lossy link gets fewer of them.
  private static final int MIN_PARTS = 3;
  private static final int MAX_PARTS = 8;
  private static final double TOLERABLE_SNAPSHOT_LOSS = 0.25;
  // After a spike in the round trip, a client's view catches up by about this share of the time
  // that passes.
  private static final double PEAK_DECAY = 0.03;

  private final Catalog<I> catalog;
  private final Hello hello;
  private final long playerId;
  private final PacketChannel channel;
  private final InputReceiver<I> inputs;
  private final ControlledStateSender controlled;
  private final ConnectionReplicator viewer;

  private long codebooksOffered;
  private boolean playing;
  private long lastHeardNanos;
  private double peakRoundTripNanos;

  public ServerSession(
      Shared<I> shared, ObjIntConsumer<byte[]> sender, long playerId, ConnectionReplicator viewer) {
    this.playerId = playerId;
    this.viewer = viewer;
    catalog = shared.catalog();
    hello = shared.hello();
    channel = new PacketChannel(shared.limits(), shared.out(), sender);
    channel.replication = viewer;
    inputs = new InputReceiver<>(shared.inputRules());

    controlled = new ControlledStateSender(shared.exactState(), viewer.bulk());
  }

  public PacketChannel channel() {
    return channel;
  }

  /** Takes the input for the next tick. */
  public I takeInput(long tick) {
    I input = inputs.take(tick);
    if (!inputs.wasOnTime()) {
      controlled.inputWasLate(tick);
    }
    return input;
  }

  public InputReceiver<I> inputs() {
    return inputs;
  }

  public ControlledStateSender controlled() {
    return controlled;
  }

  public ConnectionReplicator viewer() {
    return viewer;
  }

  /** Returns the longest round trip that may still be keeping the client's view behind. */
  public double recentRoundTripNanos() {
    return Math.max(peakRoundTripNanos, (double) channel.acks.roundTripNanos());
  }

  /** Says whether inputs have begun to arrive. */
  public boolean isPlaying() {
    return playing;
  }

  /** Reads a datagram, or throws {@link MalformedException}. */
  public void read(BitReader in, long arrivalNanos, double arrivalTick, long lastSimulatedTick) {
    int length = in.remainingBits() / Byte.SIZE;
    boolean isHello = in.readFlag();
    if (isHello && hello.compare(in) != null) {
      throw new MalformedException("the client changed its game");
    }
    long sequence = channel.readHeader(in, length, arrivalNanos);
    if (sequence == Acks.STALE) {
      return;
    }
    if (isHello) {
      viewer.readRepairRequest(in);
    } else {
      if (!in.readFlag()) {
        inputs.read(in, arrivalTick, lastSimulatedTick);
        viewer.dateAcknowledgements(Math.max(inputs.newestTick(), lastSimulatedTick));
        controlled.readClaims(in);
        viewer.readRepairRequest(in);
        viewer.events().readReport(in);
        playing = true;
        double decayed =
            peakRoundTripNanos - PEAK_DECAY * (double) Math.max(0, arrivalNanos - lastHeardNanos);
        peakRoundTripNanos = Math.max(decayed, (double) channel.acks.latestRoundTripNanos());
        lastHeardNanos = arrivalNanos;
      }
      channel.messages.advance(arrivalNanos);
      channel.messages.read(in);
    }
    channel.acks.stored(sequence);
  }

  /** Limits the rate at which the client's messages are delivered. */
  public void limitRate(MessageRateLimit rateLimit) {
    channel.messages.limitRate(rateLimit);
  }

  public void deliverMessages(MessageSink sink, long nowNanos) {
    if (channel.messages.holdsIncoming()) {
      channel.messages.advance(nowNanos);
      channel.messages.deliver(sink);
    }
  }

  /** Says whether messages have arrived that the rate limit has yet to let through. */
  public boolean hasWaitingMessages() {
    return channel.messages.hasWaiting();
  }

  /** Does {@link PacketChannel#farewell}. */
  public @Nullable Farewell farewell() {
    return channel.farewell(hello);
  }

  /** Works out what the client's next snapshot should hold. */
  public void look() {
    long bytes =
        (long) channel.budget.bytesPerSecond() * catalog.ticksPerSnapshot() / catalog.tickRate();
    viewer.look(
        (int) Math.min(bytes, (long) MIN_PARTS * channel.maxPayloadBytes) - USUAL_HEADER_BYTES,
        roundTripSnapshots());
  }

  public void sendSnapshot(long snapshot, @Nullable Body<?> controlledBody, long nowNanos) {
    exchangeCodebooks();
    viewer.bulk().collect(channel.messages);
    int budgetBytes = channel.beginRound(nowNanos);
    BitWriter out = channel.out;
    long tick = snapshot * catalog.ticksPerSnapshot();
    long sequence = beginPart(snapshot, 0, nowNanos);
    inputs.writeAcknowledgement(out, tick);
    controlled.write(out, controlledBody, snapshot, tick);
    int leastBytes = snapshot % TRICKLE_SNAPSHOTS == 0 ? TRICKLE_BYTES : 0;
    EventOutbox events = viewer.events();
    events.beginSnapshot(channel.acks.outgoingLoss() > REPEATING_LOSS && !viewer.isRationed());
    int eventBytes = Math.max(leastBytes, budgetBytes / EVENT_SHARE_DIVISOR);
    int eventsEnd = out.byteCount() + eventBytes;
    events.write(
        out, sequence, eventBytes, Math.min(MAX_INLINE_EVENT_BYTES, room() - MIN_MESSAGE_BYTES));
    int keptForEvents = Math.max(0, Math.min(events.dueBytes(), eventsEnd - out.byteCount()));
    int share =
        Math.max(
            MIN_MESSAGE_BYTES,
            Math.min(MAX_INLINE_MESSAGE_BYTES, budgetBytes / PacketChannel.MESSAGE_SHARE_DIVISOR));
    channel.messages.write(out, sequence, Math.min(share, room()));

    int keptForMessages = channel.reserveForMessages(budgetBytes);
    int entityBytes = budgetBytes - keptForMessages - keptForEvents;
    entityBytes =
        Math.min(entityBytes, maxParts() * (channel.maxPayloadBytes - ENTITY_FRAMING_BYTES));

    viewer.planEntities(Math.max(leastBytes, entityBytes - out.byteCount()), roundTripSnapshots());
    for (int part = 1; !viewer.writeEntities(out, sequence, channel.maxPayloadBytes); part++) {
      channel.send();
      sequence = beginPart(snapshot, part, nowNanos);
    }
    channel.send();
    viewer.bulk().flush(channel.messages, snapshot);
    sendEventParts(snapshot, keptForMessages, nowNanos);
    channel.sendBacklog(nowNanos);
  }

  /** Spends what the entities left of the budget on the events that did not fit the first part. */
  private void sendEventParts(long snapshot, int keptForMessages, long nowNanos) {
    EventOutbox events = viewer.events();
    for (boolean wrote = true; wrote && events.hasMore(); ) {
      int budgetBytes = channel.availableBytes(nowNanos) - keptForMessages;
      if (budgetBytes < TRICKLE_BYTES) {
        return;
      }
      long sequence = beginPart(snapshot, EVENTS_PART, nowNanos);
      int roomBytes = channel.maxPayloadBytes - channel.out.byteCount();
      wrote = events.write(channel.out, sequence, budgetBytes, roomBytes);
      channel.send();
    }
  }

  /**
   * Decodes the number of a part. The first part is by far the commonest, so it has the shortest
   * code.
   */
  static int partOf(int code) {
    return code == 0 ? 0 : code == 1 ? EVENTS_PART : code - 1;
  }

  private long beginPart(long snapshot, int part, long nowNanos) {
    long sequence = channel.beginDatagram(false, nowNanos);
    BitWriter out = channel.out;
    viewer.bulk().beginDatagram(sequence);
    boolean inFull = !playing || nowNanos - lastHeardNanos > SILENCE_NANOS;
    out.writeFlag(inFull);
    if (inFull) {
      out.writeUnsigned(snapshot);
      out.writeUnsigned(playerId);
    } else {
      out.write(snapshot, SHORT_SNAPSHOT_BITS);
    }
    out.writeUnsigned(part == 0 ? 0 : part == EVENTS_PART ? 1 : part + 1);
    return sequence;
  }

  private double roundTripSnapshots() {
    return catalog.toTicks((double) channel.acks.roundTripNanos()) / catalog.ticksPerSnapshot();
  }

  private int room() {
    return channel.maxPayloadBytes - ENTITY_FRAMING_BYTES - channel.out.byteCount();
  }

  private int maxParts() {
    return (int)
        Math.max(
            MIN_PARTS, Math.min(MAX_PARTS, TOLERABLE_SNAPSHOT_LOSS / channel.acks.outgoingLoss()));
  }

  private void exchangeCodebooks() {
    if (viewer.awaitsCodebooks()
        && channel.messages.isDelivered(ReliableStream.CONTROL, codebooksOffered)) {
      viewer.codebooksDelivered();
    }
    byte[] codebooks = viewer.offerCodebooks();

    if (codebooks != null && channel.messages.offer(ReliableStream.CONTROL, codebooks)) {
      codebooksOffered = channel.messages.offeredCount(ReliableStream.CONTROL);
    }
  }

  /** What all the sessions of one server use. They take turns with its scratch space. */
  public record Shared<I>(
      Catalog<I> catalog,
      Hello hello,
      SendLimits limits,
      SharedInputState<I> inputRules,
      ExactStateCodec exactState,
      BitWriter out) {}
}
