/**
 * Sequence numbers, acknowledgements and congestion control. {@link dev.netcode.acks.Acks} numbers
 * the datagrams and reports each as delivered or lost. {@link dev.netcode.acks.SendBudget} says how
 * many bytes may be sent, at a rate that {@code CongestionControl} chooses.
 *
 * <p>Congestion is judged once a <em>round</em>, which is at least 125 ms and three round-trip
 * samples. The <em>base</em> round trip is that of the path with empty queues, and a <em>standing
 * queue</em> is delay above it that lasts a whole round. After congestion, a <em>probe</em> tests
 * whether the link has recovered by granting a <em>loan</em>: a few bytes beyond the rate, which
 * the sender repays by sending less afterwards. An ack's <em>hold</em> is the time for which the
 * peer kept it before sending it.
 */
@NullMarked
package dev.netcode.acks;

import org.jspecify.annotations.NullMarked;
