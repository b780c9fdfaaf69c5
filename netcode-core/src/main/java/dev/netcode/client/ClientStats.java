package dev.netcode.client;

/**
 * The state of a client's link, for putting on screen. Counts run from the start.
 *
 * @param roundTripMillis the smoothed round trip
 * @param jitterMillis the mean difference between one round trip and the next
 * @param loss the recent share of the server's datagrams that never arrived, from 0 to 1
 * @param leadMillis how early inputs are meant to reach the server
 * @param viewDelayMillis how long other entities are buffered after a typical snapshot arrives
 * @param extrapolating whether the buffer is dry in this frame
 * @param lateInputs inputs that missed their tick
 * @param corrections snapshots that disagreed with the prediction
 * @param resets times that the history was cleared
 * @param bytesSent payload bytes, without the headers of the transport, UDP and IP
 * @param inputBytesSent the part of those that carried inputs
 * @param bytesReceived payload bytes
 * @param malformedDatagrams datagrams and messages that made no sense, and were dropped
 * @param droppedEvents events that were meant for this client, but were too old to play
 */
public record ClientStats(
    double roundTripMillis,
    double jitterMillis,
    double loss,
    double leadMillis,
    double viewDelayMillis,
    boolean extrapolating,
    long lateInputs,
    long corrections,
    long resets,
    long bytesSent,
    long inputBytesSent,
    long bytesReceived,
    long malformedDatagrams,
    long droppedEvents) {}
