package dev.netcode.client;

import dev.netcode.catalog.Catalog;
import dev.netcode.prediction.EventLedger;
import dev.netcode.replication.EventInbox;
import dev.netcode.replication.EventOutbox;
import dev.netcode.smoothing.Frame;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * Decides when each of the server's events is played: never if it confirms a prediction or is too
 * old, at once if its entity is predicted, and otherwise when the view clock reaches its tick.
 */
final class EventPlayer {
  private static final long MAX_AGE_NANOS = EventOutbox.MAX_AGE_SECONDS * 1_000_000_000L;

  final EventInbox inbox;
  private final EventLedger ledger;
  private final ClientHooks hooks;
  private final Frame frame;
  private final PriorityQueue<EventInbox.Arrival> delayed =
      new PriorityQueue<>(Comparator.comparingLong(EventInbox.Arrival::number));

  EventPlayer(Catalog<?> catalog, EventLedger ledger, ClientHooks hooks, Frame frame) {
    this.ledger = ledger;
    this.hooks = hooks;
    this.frame = frame;
    inbox = new EventInbox(catalog, this::received, ledger::oldestAwaitedTick);
  }

  private void received(EventInbox.Arrival arrival) {
    if (!ledger.heard(arrival.emitted(), arrival.origin(), () -> unforeseen(arrival))) {
      inbox.discard();
    }
  }

  /** Runs the event hooks of this frame. */
  void playDue() {
    ledger.settle(inbox.completeThroughTick());
    while (!delayed.isEmpty() && (double) delayed.element().emitted().tick() <= frame.viewTick) {
      play(delayed.remove());
    }
  }

  private void unforeseen(EventInbox.Arrival arrival) {
    if (arrival.fromPredictedEntity()) {
      play(arrival);
    } else if (delayed.size() < EventLedger.MAX_WAITING) {
      delayed.add(arrival);
    } else {
      inbox.discard();
    }
  }

  private void play(EventInbox.Arrival arrival) {
    if (frame.nowNanos - arrival.dueNanos() > MAX_AGE_NANOS) {
      inbox.discard();
    } else {
      hooks.played(arrival.emitted());
    }
  }
}
