package dev.netcode.server;

import org.jspecify.annotations.Nullable;

/**
 * Something wrong with one match of a host. The other matches go on.
 *
 * @param match the match
 * @param kind what is wrong
 * @param detail a sentence for people
 * @param cause what was thrown, or null
 */
public record MatchProblem(HostedMatch match, Kind kind, String detail, @Nullable Throwable cause) {
  /** What can be wrong with a match. */
  public enum Kind {
    /**
     * An update has taken longer than a tick, or has yet to return. A match's first 10 updates may
     * overrun by one second in all, so that a cold JVM is not reported.
     */
    SLOW,
    /** A client sent more than the match had read, and some of it was dropped. */
    FLOODED,
    /** A motor or a hook threw, and the match goes on. */
    FAULT,
    /** The match could not be set up or updated, and has ended. */
    FAILED
  }

  @Override
  public String toString() {
    return match + " " + detail;
  }
}
