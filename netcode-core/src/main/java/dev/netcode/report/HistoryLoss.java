package dev.netcode.report;

/**
 * Why a client had to clear its history.
 *
 * @param reason what happened
 * @param ticks by how much, as each reason explains
 * @param historyTicks how many ticks the client's history holds
 */
public record HistoryLoss(Reason reason, long ticks, int historyTicks) {
  /** The ways in which a history can fail to cover a snapshot. */
  public enum Reason {
    /**
     * The snapshot was {@code ticks} older than the newest predicted tick. A history longer than
     * that would have covered it.
     */
    SNAPSHOT_TOO_OLD,
    /** The snapshot was for a tick that lay {@code ticks} beyond the newest predicted one. */
    SNAPSHOT_AHEAD,
    /** The client's clock jumped by {@code ticks}, which is negative for a jump back. */
    CLOCK_JUMP
  }
}
