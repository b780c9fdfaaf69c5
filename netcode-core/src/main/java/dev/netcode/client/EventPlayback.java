package dev.netcode.client;

import dev.netcode.catalog.Catalog;
import dev.netcode.prediction.EventLedger;
import dev.netcode.prediction.PredictionLifecycle;
import dev.netcode.replication.EventInbox;
import dev.netcode.replication.EventOutbox;
import dev.netcode.smoothing.RenderFrame;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Decides when each of the server's events is played: never if it confirms a prediction or is too
 * old, at once if its entity is predicted, and otherwise when the view clock reaches its tick. An
 * event that arrives before its entity waits until the entity appears.
 */
final class EventPlayback {
  private static final long MAX_AGE_NANOS = EventOutbox.MAX_AGE_SECONDS * 1_000_000_000L;

  private static final long MAX_ENTITY_WAIT_NANOS = 500_000_000;

  final EventInbox inbox;
  private final EventLedger ledger;
  private final ClientHooks hooks;
  private final Scene scene;
  private final PredictionLifecycle predicted;
  private final RenderFrame frame;
  private final List<Waiting> waitingForEntity = new ArrayList<>();
  private final PriorityQueue<EventInbox.Arrival> delayed =
      new PriorityQueue<>(Comparator.comparingLong(EventInbox.Arrival::number));

  EventPlayback(
      Catalog<?> catalog,
      EventLedger ledger,
      ClientHooks hooks,
      Scene scene,
      PredictionLifecycle predicted) {
    this.ledger = ledger;
    this.hooks = hooks;
    this.scene = scene;
    this.predicted = predicted;
    frame = scene.frame;
    inbox = new EventInbox(catalog, this::received, ledger::oldestAwaitedTick);
  }

  private void received(EventInbox.Arrival arrival) {
    if (!ledger.heard(arrival.emitted(), arrival.origin(), () -> unforeseen(arrival))) {
      inbox.discard();
    }
  }

  /** Runs the event hooks of this frame. */
  void playDue() {
    if (!waitingForEntity.isEmpty()) {
      waitingForEntity.removeIf(this::playIfOver);
    }
    ledger.settle(inbox.completeThroughTick());
    while (!delayed.isEmpty() && (double) delayed.element().emitted().tick() <= frame.viewTick) {
      playOrWait(delayed.remove());
    }
  }

  private void unforeseen(EventInbox.Arrival arrival) {
    if (arrival.fromPredictedEntity()) {
      playOrWait(arrival);
    } else if (delayed.size() < EventLedger.MAX_WAITING) {
      delayed.add(arrival);
    } else {
      inbox.discard();
    }
  }

  private void playOrWait(EventInbox.Arrival arrival) {
    if (lacksEntity(arrival) && waitingForEntity.size() < EventLedger.MAX_WAITING) {
      waitingForEntity.add(new Waiting(arrival, frame.nowNanos));
    } else {
      play(arrival);
    }
  }

  private boolean playIfOver(Waiting waiting) {
    boolean over =
        !lacksEntity(waiting.arrival())
            || frame.nowNanos - waiting.sinceNanos() > MAX_ENTITY_WAIT_NANOS;
    if (over) {
      play(waiting.arrival());
    }
    return over;
  }

  /** An entity that the prediction has already removed will not come. */
  private boolean lacksEntity(EventInbox.Arrival arrival) {
    long id = arrival.emitted().entity().value();
    return arrival.inView()
        && scene.find(id) == null
        && predicted.find(id) == null
        && !scene.isPredictedGone(scene.router.latest(id));
  }

  private void play(EventInbox.Arrival arrival) {
    if (frame.nowNanos - arrival.dueNanos() > MAX_AGE_NANOS) {
      inbox.discard();
    } else {
      hooks.played(arrival.emitted());
    }
  }

  private record Waiting(EventInbox.Arrival arrival, long sinceNanos) {}
}
