/**
 * The three clocks. {@link dev.netcode.timing.ServerClock} says when the server ticks. On a client,
 * {@link dev.netcode.timing.PredictionClock} runs ahead of it so that inputs arrive in time, and
 * {@link dev.netcode.timing.ViewClock} runs behind it so that there are snapshots to interpolate.
 *
 * <p>A <em>transit</em> is a packet's arrival time on one machine's clock minus its send time on
 * the other's, so it includes their unknown offset. The <em>floor</em> is the smallest of the
 * recent transits. A clock corrects itself in one of three ways: it <em>slews</em> by running a few
 * percent fast or slow, it <em>leaps</em> forward by running several ticks in a frame, or it
 * <em>jumps</em> to a new tick without running those between.
 */
@NullMarked
package dev.netcode.timing;

import org.jspecify.annotations.NullMarked;
