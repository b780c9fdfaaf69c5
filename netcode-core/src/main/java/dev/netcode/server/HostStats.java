package dev.netcode.server;

import java.util.Map;

/**
 * How a host is doing. Counts run from its start, and include the matches that have ended.
 *
 * @param matches matches now
 * @param freeMatchSlots how many more it would open, which is 0 once it drains
 * @param matchesEnded matches that have ended
 * @param problems {@linkplain MatchProblem problems} by kind, including those too frequent to
 *     report
 * @param totals the sum of the matches' figures, but with the longest last tick. Its drops include
 *     the transport's.
 */
public record HostStats(
    int matches,
    int freeMatchSlots,
    long matchesEnded,
    Map<MatchProblem.Kind, Long> problems,
    ServerStats totals) {}
