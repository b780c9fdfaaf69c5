package dev.netcode.server;

import dev.netcode.protocol.ServerSession;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A server's figures. The updating thread publishes them once a tick, and any thread reads. */
final class ServerMeters {
  private static final int PLAYERS_PER_TICK = 64;

  // Only the updating thread touches these.
  private int ticksSinceTotals;
  private final Totals retired = new Totals();
  long malformed;
  // These are guarded by this object's lock.
  private final Totals published = new Totals();
  private long ticks;
  private long busyNanos;
  private long lastTickNanos;
  private long overruns;
  private long droppedTicks;
  private int players;
  private int entities;
  private long publishedMalformed;

  void retire(ServerSession<?> session) {
    retired.add(session);
  }

  synchronized void timed(int ticksRun, long nanos, double allowedNanos, long totalDroppedTicks) {
    ticks += ticksRun;
    busyNanos += nanos;
    lastTickNanos = nanos / ticksRun;
    overruns += (double) nanos > allowedNanos ? 1 : 0;
    droppedTicks = totalDroppedTicks;
  }

  synchronized void publish(List<Player> present, int entityCount) {
    players = present.size();
    entities = entityCount;
    publishedMalformed = malformed;

    // Adding up reads every session from memory, so a crowded server does it less often.
    if (++ticksSinceTotals > present.size() / PLAYERS_PER_TICK) {
      ticksSinceTotals = 0;
      published.set(retired);
      for (int index = 0; index < present.size(); index++) {
        published.add(present.get(index).session());
      }
    }
  }

  synchronized ServerStats read(
      long faults, Map<String, Long> transportDrops, PendingConnections pending) {
    Map<String, Long> drops = new TreeMap<>(transportDrops);
    drops.put("malformed-payload", publishedMalformed + pending.malformed());
    drops.put("unreliable-message", published.droppedMessages);
    drops.put("refused-client", pending.refused());
    drops.put("mislabelled-input", published.droppedInputs);
    drops.put("unacknowledged-event", published.droppedEvents);
    return new ServerStats(
        ticks,
        busyNanos,
        lastTickNanos,
        overruns,
        droppedTicks,
        players,
        entities,
        published.bytesSent,
        published.bytesReceived,
        published.lateInputs,
        published.corrections,
        faults,
        Collections.unmodifiableMap(drops));
  }

  private static final class Totals {
    long bytesSent;
    long bytesReceived;
    long lateInputs;
    long corrections;
    long droppedInputs;
    long droppedMessages;
    long droppedEvents;

    void set(Totals other) {
      bytesSent = other.bytesSent;
      bytesReceived = other.bytesReceived;
      lateInputs = other.lateInputs;
      corrections = other.corrections;
      droppedInputs = other.droppedInputs;
      droppedMessages = other.droppedMessages;
      droppedEvents = other.droppedEvents;
    }

    void add(ServerSession<?> session) {
      bytesSent += session.channel().bytesSent();
      bytesReceived += session.channel().bytesReceived();
      lateInputs += session.inputs().missedInputs();
      corrections += session.controlled().corrections();
      droppedMessages += session.channel().droppedUnreliableMessages();
      droppedInputs += session.inputs().droppedInputs();
      droppedEvents += session.viewer().droppedEvents();
    }
  }
}
