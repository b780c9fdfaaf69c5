package dev.netcode.server;

/**
 * The state of one player's link, as the server measures it. Counts run from the start of the
 * present connection.
 *
 * @param roundTripMillis the smoothed round trip
 * @param jitterMillis the mean difference between one round trip and the next
 * @param loss the recent share of the client's datagrams that never arrived, from 0 to 1
 * @param inputsOnTime ticks whose input had arrived, counted from the first such tick
 * @param inputsMissed ticks since then whose input had not
 * @param inputWaitMillis the sum of the times from each on-time input's arrival to its tick
 * @param budgetBytesPerSecond what the link is thought to bear
 * @param queuedMessageBytes reliable messages that are not acknowledged yet
 * @param bytesSent payload bytes, without the headers of the transport, UDP and IP
 * @param bytesReceived likewise
 * @param clampedRewinds ticks in which {@link Player#rewind} could not go back to what the player
 *     saw
 */
public record PlayerStats(
    double roundTripMillis,
    double jitterMillis,
    double loss,
    long inputsOnTime,
    long inputsMissed,
    double inputWaitMillis,
    int budgetBytesPerSecond,
    int queuedMessageBytes,
    long bytesSent,
    long bytesReceived,
    long clampedRewinds) {}
