package dev.netcode.testkit;

import dev.netcode.game.Game;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An invariant that holds for any game, and that a drain waits for. */
interface Audit<I> extends MatchObserver<I> {
  static <I> List<Audit<I>> all(Game<I> game, boolean overUdp) {
    // Behind a proxy, the server's address for a client does not tell which one it is.
    if (overUdp) {
      return List.of(new SceneAudit<>(), new EventAudit<>());
    }
    return List.of(
        new DeliveryEvidenceCollector<>(),
        new SceneAudit<>(),
        new EventAudit<>(),
        new MessageAudit<>(),
        new PressAudit<>(game),
        new DrawingAudit<>(game),
        new RewindAudit<>(game),
        new ViewAudit<>(),
        new EventTimingAudit<>(),
        new MessageTimingAudit<>());
  }

  /** Sees a frame's input while the picture of the frame before is still on screen. */
  default void frameStarting(MatchClient<I> client, I input) {}

  /** Notes what is under way when a drain begins. */
  default void draining() {}

  /** Names one of those things that has yet to end, or returns null. */
  default @Nullable String unsettled() {
    return null;
  }
}
