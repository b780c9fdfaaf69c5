package dev.netcode.testkit.audit;

import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.client.Departure;
import dev.netcode.client.EntityView;
import dev.netcode.field.EntityId;
import dev.netcode.report.Emitted;
import dev.netcode.report.TickReport;
import dev.netcode.report.Transfer;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.transport.Disconnect;
import org.jspecify.annotations.Nullable;

/** Checks an invariant for one client. Each audit overrides the hooks that it needs. */
interface ClientAudit {
  default void appeared(EntityType<?> kind, EntityView<?> view) {}

  default void disappeared(EntityView<?> view, Departure why) {}

  default void ticked(TickReport report) {}

  /** Hears a frame's input while the frame before it is still on screen. */
  default void frameStarting(Object input, boolean playingScript) {}

  /** Hears an input that a script gives, which no frame carries. */
  default void scripted(Object input) {}

  default void frameEnded(Object input) {}

  default void serverTicked(Player player) {}

  default void serverTransferred(Transfer message) {}

  /** Hears every event on the server. The source is null if it has been removed. */
  default void serverEmitted(EventKey key, @Nullable ServerEntity<?> source) {}

  default void playerReady() {}

  default void playerLeft(Disconnect why) {}

  /** Notes what is under way when a drain begins. */
  default void draining() {}

  /** Names one of those things that has yet to end, or returns null. */
  default @Nullable String unsettled() {
    return null;
  }

  default void drained() {}

  /**
   * Identifies an event without its value, because a record with an array has no useful equality.
   */
  record EventKey(Class<?> type, EntityId entity, long tick) {
    static EventKey of(Emitted<?> emitted) {
      return new EventKey(GameModel.classOf(emitted.event()), emitted.entity(), emitted.tick());
    }

    @Override
    public String toString() {
      return "the %s of entity %d at tick %d".formatted(type.getSimpleName(), entity.value(), tick);
    }
  }
}
