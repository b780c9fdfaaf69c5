package dev.netcode.testkit;

import dev.netcode.game.Game;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An invariant that holds for any game, and that a drain waits for. */
interface Audit<I> extends MatchObserver<I> {
  static <I> List<Audit<I>> all(Game<I> game, boolean overUdp) {
    // Behind a proxy, the server's address for a client does not tell which one it is.
    return overUdp
        ? List.of(new SceneAudit<>(), new EventAudit<>())
        : List.of(
            new SceneAudit<>(), new EventAudit<>(), new MessageAudit<>(), new PressAudit<>(game));
  }

  /** Notes what is under way when a drain begins. */
  default void draining() {}

  /** Names one of those things that has yet to end, or returns null. */
  default @Nullable String unsettled() {
    return null;
  }
}
