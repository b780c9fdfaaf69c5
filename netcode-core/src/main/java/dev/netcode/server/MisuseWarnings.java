package dev.netcode.server;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.ControlMode;
import java.util.HashSet;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs, once each, things that are allowed but are usually mistakes with no other symptom. */
final class MisuseWarnings {
  private static final Logger LOG = LoggerFactory.getLogger(GameServer.class);

  private final Set<Class<?>> unheardTypes = new HashSet<>();
  private boolean expectsControl;

  MisuseWarnings(Catalog<?> catalog) {
    expectsControl =
        catalog.kinds().stream().anyMatch(kind -> kind.controlMode() == ControlMode.INPUT);
  }

  /** Checks only the first player, because a later one with no entity is probably a spectator. */
  void ready(Player player) {
    if (expectsControl && player.ending == null) {
      expectsControl = false;
      if (player.controlled == null) {
        LOG.info(
            "The first player controls no entity, so their input moves nothing. Unless they are"
                + " meant to wait or watch, call player.spawn(state) in onJoin.");
      }
    }
  }

  void unheard(Class<?> messageType) {
    if (unheardTypes.add(messageType)) {
      LOG.info(
          "A player sent a message that no hook takes. To receive it, add .onMessage({}.class, ...)"
              + " to the server's builder.",
          messageType.getSimpleName());
    }
  }
}
