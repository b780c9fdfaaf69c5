package dev.netcode.protocol;

import dev.netcode.acks.Acks;
import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.bulk.BulkSender;
import dev.netcode.bulk.OvertakenChangeException;
import dev.netcode.catalog.Catalog;
import dev.netcode.input.ArrivalListener;
import dev.netcode.input.InputSender;
import dev.netcode.messaging.MessageSink;
import dev.netcode.messaging.ReliableStream;
import dev.netcode.prediction.AuthoritativeSnapshot;
import dev.netcode.prediction.ControlledStateReceiver;
import dev.netcode.protocol.ReceivedByteCounts.Section;
import dev.netcode.replication.EventInbox;
import dev.netcode.replication.SnapshotReader;
import dev.netcode.report.Transfer;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Farewell;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The client's end of its connection: it reads snapshots and lays out input datagrams. */
public final class ClientSession<I> {
  private static final long HELLO_INTERVAL_NANOS = 50_000_000;
  private static final int INLINE_MESSAGE_BYTES = 200;

  // Keeps a snapshot's tick exact in a double, fractions included.
  private static final long MAX_SNAPSHOT = 1L << 40;

  public final InputSender<I> inputs;
  public final ControlledStateReceiver controlled;

  public final PacketChannel channel;
  private final Catalog<I> catalog;
  private final Hello hello;
  private final SnapshotReader entities;
  private final EventInbox events;
  private final MessageListener messageListener;
  private final BitReader in = new BitReader();
  private final MessageSink reliableSink = this::takeReliable;
  private final MessageSink unreliableSink =
      (stream, bytes, offset, length) -> take(bytes, offset, length, MessageStamp.AT_ONCE);
  private final TimingListener timing;
  private final ArrivalListener arrivals = this::inputArrived;
  private final ReceivedByteCounts byteCounts = new ReceivedByteCounts(in);
  private AuthoritativeSnapshot pending = new AuthoritativeSnapshot();
  private AuthoritativeSnapshot spare = new AuthoritativeSnapshot();
  private boolean hasPending;
  private long newestSnapshot = -1;

  private long newestAuthority = -1;
  private long playerId = -1;
  private String match = "";
  private boolean greeted;
  private long lastHelloNanos;

  private long lastArrivalNanos;
  private long malformed;
  private long inputBitsSent;
  private boolean ignoringEntities;

  public ClientSession(
      Catalog<I> catalog,
      ClientTransport transport,
      int bytesPerSecond,
      SnapshotReader entities,
      EventInbox events,
      MessageListener messageListener,
      TimingListener timing) {
    this.timing = timing;
    this.catalog = catalog;
    this.entities = entities;
    this.events = events;
    this.messageListener = messageListener;
    hello = new Hello(catalog);
    SendLimits limits =
        new SendLimits(transport.maxPayloadBytes(), bytesPerSecond, SendLimits.MAX_QUEUED_BYTES);
    channel = new PacketChannel(limits, new BitWriter(), transport::send);
    channel.messages.obeyCredit();
    inputs = new InputSender<>(catalog.input(), catalog.tickRate());
    controlled = new ControlledStateReceiver(catalog);
  }

  public long playerId() {
    return playerId;
  }

  /** Sets the match that its hellos name. */
  public void joinMatch(String name) {
    match = name;
  }

  public void ignoreEntities() {
    ignoringEntities = true;
  }

  public long inputBytesSent() {
    return inputBitsSent / Byte.SIZE;
  }

  public long malformedDatagrams() {
    return malformed;
  }

  private long newestSnapshotTick() {
    return newestSnapshot * catalog.ticksPerSnapshot();
  }

  /** Returns the newest snapshot that has yet to be reconciled, if there is one. */
  public @Nullable AuthoritativeSnapshot pending() {
    return hasPending ? pending : null;
  }

  public void reconciled() {
    hasPending = false;
  }

  /**
   * Does {@link PacketChannel#farewell}. A server takes only hellos from a client before admitting
   * it.
   */
  public @Nullable Farewell farewell() {
    if (playerId < 0) {
      channel.end();
    }
    return channel.farewell(hello);
  }

  public Disconnect explain(Disconnect why) {
    return hello.completed(why);
  }

  /** Returns the bytes received so far by section, with the states' by field if measured. */
  public Map<String, Double> bytesByUse() {
    return byteCounts.bytesByUse(
        entities.bitsByField(),
        entities.bulkCosts(),
        controlled.bitsByField(),
        controlled.bulkCosts());
  }

  public void greet(long nowNanos) {
    if (greeted && nowNanos - lastHelloNanos < HELLO_INTERVAL_NANOS) {
      return;
    }
    greeted = true;
    lastHelloNanos = nowNanos;
    channel.out.clear();
    channel.out.writeFlag(true);
    hello.write(channel.out, match);
    channel.acks.writeHeader(channel.out, nowNanos);
    // If the first snapshot is lost, none that builds on it can be acknowledged.
    entities.writeRepairRequest(channel.out);
    channel.send();
  }

  public void sendInputs(double marginTicks, long nowNanos) {
    channel.beginRound(nowNanos);
    long sequence = channel.beginDatagram(false, nowNanos);
    int headerBits = channel.out.bitCount();
    inputs.write(channel.out, marginTicks);
    inputBitsSent += channel.out.bitCount() - headerBits;
    controlled.writeClaims(channel.out);
    entities.writeRepairRequest(channel.out);
    events.writeReport(channel.out);
    channel.messages.write(channel.out, sequence, INLINE_MESSAGE_BYTES);
    channel.send();
    channel.sendBacklog(nowNanos);
  }

  /** Reads a datagram. One that makes no sense is counted and dropped. */
  public void read(byte[] bytes, int offset, int length, long arrivalNanos) {
    try {
      in.wrap(bytes, offset, length);
      byteCounts.beginDatagram();
      lastArrivalNanos = arrivalNanos;
      if (in.readFlag()) {
        throw new MalformedException("a server sends no hello");
      }
      long sequence = channel.readHeader(in, length, arrivalNanos);
      if (sequence != Acks.STALE && (in.readFlag() ? readMessages() : readSnapshot(arrivalNanos))) {
        channel.acks.stored(sequence);
      }
    } catch (OvertakenChangeException late) {
      // It goes unacknowledged, so the server treats it as lost.
      in.skip(in.remainingBits());
    } catch (MalformedException dropped) {
      malformed++;
    }
    byteCounts.endDatagram();
    deliverMessages();
  }

  public void deliverMessages() {
    channel.messages.deliver(reliableSink, unreliableSink);
  }

  private boolean readSnapshot(long arrivalNanos) {
    long snapshot = readSnapshotNumber();
    int part = ServerSession.partOf(in.readUnsigned(Long.SIZE));
    if (snapshot < 0) {
      return false;
    }
    long tick = snapshot * catalog.ticksPerSnapshot();
    if (part == ServerSession.EVENTS_PART) {
      byteCounts.charge(Section.HEADERS);
      events.read(in, tick, arrivalNanos);
      byteCounts.charge(Section.EVENTS);
      return true;
    }
    if (snapshot > newestSnapshot) {
      newestSnapshot = snapshot;
      timing.newerSnapshot(tick, arrivalNanos, channel.acks.roundTripNanos());
    }
    if (part == 0) {

      inputs.readAcknowledgement(in, tick, arrivals);
      byteCounts.charge(Section.HEADERS);
      readControlled(snapshot, tick);
      byteCounts.charge(Section.CONTROLLED);
      events.read(in, tick, arrivalNanos);
      byteCounts.charge(Section.EVENTS);
      readMessages();
    }
    byteCounts.charge(Section.HEADERS);
    boolean decoded = ignoringEntities || entities.read(in, snapshot, part);
    if (ignoringEntities || !decoded) {
      in.skip(in.remainingBits());
    }
    byteCounts.charge(Section.ENTITIES);
    if (part == 0) {
      timing.entitiesArrived(tick, arrivalNanos, decoded);
    }
    return decoded;
  }

  /** Returns -1 if it is shortened and no full one has come yet. */
  private long readSnapshotNumber() {
    if (!in.readFlag()) {
      long step = (short) (in.read(ServerSession.SHORT_SNAPSHOT_BITS) - newestSnapshot);
      return newestSnapshot < 0 ? -1 : newestSnapshot + step;
    }
    long snapshot = in.readUnsigned();
    playerId = in.readUnsigned();
    if (snapshot > MAX_SNAPSHOT) {
      throw new MalformedException("a snapshot number is out of range");
    }
    return snapshot;
  }

  private void readControlled(long snapshot, long tick) {
    spare.begin(tick, inputs.settledPress());
    if (controlled.read(in, snapshot, spare) && snapshot > newestAuthority) {
      AuthoritativeSnapshot older = pending;
      pending = spare;
      spare = older;
      newestAuthority = snapshot;
      hasPending = true;
    }
  }

  private boolean readMessages() {
    byteCounts.charge(Section.HEADERS);
    channel.messages.read(in);
    byteCounts.charge(Section.MESSAGES);
    return true;
  }

  private void inputArrived(long tick, double earlyTicks) {
    timing.inputArrived(tick, earlyTicks, lastArrivalNanos);
  }

  private void takeReliable(ReliableStream stream, byte[] bytes, int offset, int length) {
    try {
      if (stream == ReliableStream.CONTROL) {
        readControl(new BitReader().wrap(bytes, offset, length));
      } else {
        long tick = MessageStamp.read(bytes, offset, length, newestSnapshotTick());
        take(bytes, offset + MessageStamp.BYTES, length - MessageStamp.BYTES, tick);
      }
    } catch (MalformedException dropped) {
      malformed++;
    }
  }

  private void readControl(BitReader message) {
    if (!message.readFlag()) {
      entities.readCodebooks(message);
      return;
    }
    long address = message.readUnsigned();
    long layout = message.readUnsigned();
    if (address == BulkSender.CONTROLLED) {
      controlled.readStreamed(layout, message);
    } else if (!ignoringEntities) {
      entities.readStreamed(address - 1, layout, message);
    }
  }

  private void take(byte[] bytes, int offset, int length, long tick) {
    try {
      Object message = catalog.messages().decode(bytes, offset, length);
      channel.note(Transfer.Stage.RECEIVED, bytes, offset, length);
      messageListener.received(message, tick, lastArrivalNanos);
    } catch (MalformedException dropped) {
      malformed++;
    }
  }

  /** Hears when things arrive, in order to steer the client's clocks. */
  public interface TimingListener {
    /** The first datagram of a snapshot that is newer than any before it has arrived. */
    void newerSnapshot(long tick, long arrivalNanos, long roundTripNanos);

    /** The server has reported how early the input of a tick reached it. */
    void inputArrived(long tick, double earlyTicks, long reportedNanos);

    /** A snapshot's first part has been read. It is not decoded if a baseline was missing. */
    void entitiesArrived(long tick, long arrivalNanos, boolean decoded);
  }

  /** Takes the server's messages. */
  public interface MessageListener {
    /** The tick is the one at which it was sent, or {@link MessageStamp#AT_ONCE}. */
    void received(Object message, long tick, long arrivalNanos);
  }
}
