package dev.netcode.server;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a server is doing. Counts run from its start.
 *
 * @param ticks ticks run
 * @param busyNanos time spent in updates that ran a tick
 * @param lastTickNanos the time that the last such update took, for each of its ticks
 * @param overruns updates that took longer than the ticks that they ran
 * @param droppedTicks ticks' worth of time given up after stalls
 * @param players players now
 * @param entities entities now
 * @param bytesSent payload bytes, without the headers of the transport, UDP and IP
 * @param bytesReceived likewise
 * @param lateInputs ticks at which a playing client's input had not arrived
 * @param corrections times that a client's prediction of its own entity went wrong
 * @param faults exceptions from the game's motors and hooks
 * @param drops what was dropped, by cause, the transport's causes included
 */
public record ServerStats(
    long ticks,
    long busyNanos,
    long lastTickNanos,
    long overruns,
    long droppedTicks,
    int players,
    int entities,
    long bytesSent,
    long bytesReceived,
    long lateInputs,
    long corrections,
    long faults,
    Map<String, Long> drops) {
  static final ServerStats NONE = new ServerStats(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, Map.of());

  /** Returns the figures of two servers together. */
  ServerStats plus(ServerStats other) {
    Map<String, Long> allDrops = new TreeMap<>(drops);
    other.drops.forEach((cause, count) -> allDrops.merge(cause, count, Long::sum));
    return new ServerStats(
        ticks + other.ticks,
        busyNanos + other.busyNanos,
        Math.max(lastTickNanos, other.lastTickNanos),
        overruns + other.overruns,
        droppedTicks + other.droppedTicks,
        players + other.players,
        entities + other.entities,
        bytesSent + other.bytesSent,
        bytesReceived + other.bytesReceived,
        lateInputs + other.lateInputs,
        corrections + other.corrections,
        faults + other.faults,
        Collections.unmodifiableMap(allDrops));
  }

  /** Returns the counts alone, as they stand for a server that has ended. */
  ServerStats retired() {
    return new ServerStats(
        ticks,
        busyNanos,
        0,
        overruns,
        droppedTicks,
        0,
        0,
        bytesSent,
        bytesReceived,
        lateInputs,
        corrections,
        faults,
        drops);
  }

  static ServerStats ofDrops(Map<String, Long> drops) {
    return new ServerStats(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, drops);
  }
}
