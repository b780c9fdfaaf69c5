package dev.netcode.testkit.audit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.Internals;
import dev.netcode.bridge.PlayerInspection;
import dev.netcode.client.Departure;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.report.Emitted;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A client hears only the events that it could see when they were emitted. Each of those is played,
 * confirmed or counted as dropped. One of an interpolated entity is played when the picture reaches
 * it, in order and with its entity there, unless a snapshot was missed or had no room for it.
 */
final class EventTimingAudit implements ClientAudit {
  // A client that is further behind than this goes unchecked.
  private static final int MAX_REMEMBERED = 20_000;
  private static final long ENTITY_WAIT_NANOS = 500_000_000;
  private static final long NEVER = Long.MIN_VALUE;

  /** The events with one key that a client may hear. Nearly always there is one. */
  private static final class ExpectedEvent {
    final EventKey key;
    final long serial;
    int allowed;
    int owed;
    int played;
    boolean delayed = true;
    long dueNanos = NEVER;

    ExpectedEvent(EventKey key, long serial) {
      this.key = key;
      this.serial = serial;
    }
  }

  private long serial;
  // The views that have come and gone in this frame.
  private final Set<EntityId> appeared = new HashSet<>();
  private final Set<EntityId> removed = new HashSet<>();
  // The entities whose view ended while they were predicted, until their despawn is drawn.
  private final Set<EntityId> leftEarly = new HashSet<>();
  private long confirmed;
  private final AuditedClient client;
  private final DeliveryEvidence evidence;
  private final int ticksPerSnapshot;
  private final Map<EventKey, ExpectedEvent> audible = new HashMap<>();

  // An event is coming until the view tick reaches it, and then overdue until it is settled.
  private final ArrayDeque<ExpectedEvent> coming = new ArrayDeque<>();
  private final ArrayDeque<ExpectedEvent> overdue = new ArrayDeque<>();
  private long forgottenTick = NEVER;
  private long unplayed;
  private @Nullable ExpectedEvent latest;

  EventTimingAudit(AuditedClient client, GameClientBuilder<?> builder, GameModel<?> own) {
    for (Class<?> type : own.eventTypes()) {
      builder.onEvent(type, this::played);
      builder.onConfirm(type, event -> confirmed++);
    }
    this.client = client;
    evidence = client.evidence;
    ticksPerSnapshot = client.model.ticksPerSnapshot();
  }

  @Override
  public void appeared(EntityType<?> kind, EntityView<?> view) {
    appeared.add(view.id());
    leftEarly.remove(view.id());
  }

  @Override
  public void disappeared(EntityView<?> view, Departure why) {
    if (view.isPredicted() || client.inspection().isPredictedGone(view.id().value())) {
      leftEarly.add(view.id());
    } else if (why == Departure.REMOVED) {
      removed.add(view.id());
    }
  }

  @Override
  public void serverEmitted(EventKey key, @Nullable ServerEntity<?> source) {
    serial++;
    Player player = evidence.player();
    if (player == null || audible.size() == MAX_REMEMBERED) {
      forgottenTick = key.tick();
      audible.clear();
      coming.clear();
      overdue.clear();
      return;
    }
    if (key.tick() <= forgottenTick) {
      return;
    }
    PlayerInspection replication = Internals.ofPlayer(player);
    boolean allowed = evidence.wasJustAllowed(key.entity().value()) || !replication.hasFilter();
    boolean own = source != null && source.player() == player;
    double radii = source == null || own ? 0 : radiiAway(source, replication);
    if (source != null
        && !own
        && (!allowed || radii > DeliveryEvidence.LEAVING_RADII + PoseMath.slack(1))) {
      return;
    }
    ExpectedEvent event = audible.get(key);
    if (event == null) {
      event = new ExpectedEvent(key, serial);
      audible.put(key, event);
      coming.add(event);
    }
    event.allowed++;
    event.owed += source != null && radii < 1 - PoseMath.slack(1) ? 1 : 0;
    event.delayed &=
        source != null
            && !own
            && !replication.isPredictedByAll(source.state().getClass())
            && !replication.isNearby(key.entity().value());
  }

  private double radiiAway(ServerEntity<?> source, PlayerInspection replication) {
    EntityType<?> kind = client.model.kindOf(source.state());
    if (!kind.hasPosition() || Float.isInfinite(replication.radius())) {
      return 0;
    }
    return DeliveryEvidence.distance(kind.position(source.state()), replication.viewpoints())
        / replication.radius();
  }

  private void played(Emitted<?> emitted) {
    if (emitted.predicted() || emitted.tick() <= forgottenTick) {
      return;
    }
    EventKey key = EventKey.of(emitted);
    ExpectedEvent event = audible.get(key);
    if (event == null || ++event.played > event.allowed) {
      fail("heard " + key + ", which was hidden or out of range, or long overdue");
    } else if (event.delayed) {
      playedDelayed(event);
    }
  }

  private void playedDelayed(ExpectedEvent event) {
    EventKey key = event.key;
    ClientInspection inspection = client.inspection();
    long id = key.entity().value();
    if (client.game().viewTick() < (double) key.tick()) {
      fail("played " + key + " before its picture had reached it");
    }
    evidence.noteMissingSnapshots();
    boolean calm = !evidence.missedSnapshots() && !evidence.hadEventBacklog();
    boolean shown = inspection.shows(id);
    if (!shown
        && !inspection.predicts(id)
        && !inspection.isPredictedGone(id)
        && !leftEarly.contains(key.entity())
        && (removed.contains(key.entity())
            || (calm && inspection.wasIntroducedBy(id, firstSnapshotFor(key))))) {
      fail("played " + key + " without its entity");
    }
    if (event.allowed > 1) {
      return;
    }
    if (latest == null || latest.serial < event.serial) {
      latest = event;
    } else if (calm && shown && !appeared.contains(key.entity())) {
      fail("played " + key + " after " + latest.key + ", which was emitted later");
    }
  }

  @Override
  public void frameEnded(Object input) {
    appeared.clear();
    removed.clear();
    ClientInspection inspection = client.inspection();
    leftEarly.removeIf(id -> !inspection.wasIntroducedBy(id.value(), Long.MAX_VALUE));
    if (!inspection.isPlaying() || client.game().disconnect() != null) {
      return;
    }
    long shownTick = evidence.snapshotBefore(client.game().viewTick());
    while (!coming.isEmpty() && coming.element().key.tick() <= shownTick) {
      ExpectedEvent event = coming.remove();
      DeliveryEvidence.SentSnapshot carrier = evidence.sent(firstSnapshotFor(event.key));
      if (carrier != null
          && !carrier.backlog()
          && inspection.holdsWhole(carrier.tick())
          && inspection.shows(event.key.entity().value())) {
        account(event, "by its tick, though its snapshot came in time");
      }
      overdue.add(event);
    }
    DeliveryEvidence.SentSnapshot shown =
        inspection.holdsWhole(shownTick) ? evidence.sent(shownTick) : null;
    if (shown != null) {
      settle(shown.settledBeforeTick(), inspection.frame().nowNanos());
    }
  }

  /** Closes the events that the server is done with, once none can still wait for its entity. */
  private void settle(long beforeTick, long nowNanos) {
    while (!overdue.isEmpty() && overdue.element().key.tick() < beforeTick) {
      ExpectedEvent event = overdue.element();
      if (event.played < event.allowed) {
        if (event.dueNanos == NEVER) {
          overdue.stream()
              .filter(other -> other.dueNanos == NEVER && other.key.tick() < beforeTick)
              .forEach(other -> other.dueNanos = nowNanos + ENTITY_WAIT_NANOS);
        }
        if (nowNanos <= event.dueNanos) {
          return;
        }
        account(event, "at all");
      }
      audible.remove(overdue.remove().key);
    }
  }

  private void account(ExpectedEvent event, String when) {
    if (event.played < event.owed) {
      unplayed += event.owed - event.played;
      event.owed = 0;
      if (unplayed > confirmed && unplayed > confirmed + client.game().stats().droppedEvents()) {
        fail("did not play, confirm or drop " + event.key + " " + when);
      }
    }
  }

  /** Returns the tick of the first snapshot that could carry an event. */
  private long firstSnapshotFor(EventKey key) {
    return evidence.snapshotBefore((double) (key.tick() - 1)) + ticksPerSnapshot;
  }

  private void fail(String what) {
    client.fail(client + " " + what);
  }
}
