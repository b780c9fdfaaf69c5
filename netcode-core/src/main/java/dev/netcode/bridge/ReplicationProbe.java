package dev.netcode.bridge;

import dev.netcode.game.Entity;
import java.util.List;

/**
 * Hears what a server decides for one client, so that the testkit can judge it without running the
 * game's filter or a rewind of its own. A probe changes nothing and must not throw.
 */
public interface ReplicationProbe {
  /** The game's filter has said whether this client may see an entity. */
  void filtered(long id, boolean allowed);

  /**
   * A snapshot is being sent, and its entities have been chosen.
   *
   * @param eventBacklog whether some events did not fit its first datagram
   * @param settledBeforeTick the events before this tick have been acknowledged or given up
   */
  void planned(long tick, boolean eventBacklog, long settledBeforeTick);

  /**
   * The game has asked for a rewind.
   *
   * @param viewTick the moment that the server went back to
   * @param inputTick the tick of the input, or of the first press if it ends a run of presses
   */
  void rewound(Class<?> kind, double viewTick, long inputTick, List<? extends Entity<?>> seen);
}
