package dev.netcode.server;

import java.util.Map;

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
    Map<String, Long> drops) {}
