package dev.netcode.testkit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.Internals;
import dev.netcode.bridge.PlayerInspection;
import dev.netcode.client.Departure;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.math.Vec3;
import dev.netcode.report.Emitted;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A client hears only the events that it could see when they were emitted. Each of those is played,
 * confirmed or counted as dropped. One of a delayed entity is played when the picture reaches it,
 * in order and with its entity there, unless a snapshot was missed or had no room for it.
 */
final class EventTimingAudit<I> implements Audit<I> {
  // A client that is further behind than this goes unchecked.
  private static final int MAX_REMEMBERED = 20_000;
  private static final long ENTITY_WAIT_NANOS = 500_000_000;
  private static final long NEVER = Long.MIN_VALUE;

  private final List<Listener> listeners = new ArrayList<>();
  private long serial;

  @Override
  public void serverStarting(Match<I> match, GameServerBuilder<I> server) {
    server.onEmit(event -> emitted(match, event));
  }

  @Override
  public void clientJoining(MatchClient<I> client, GameClientBuilder<I> builder) {
    Listener listener = new Listener(client);
    listeners.add(client.index(), listener);
    for (Class<?> type : new GameModel<>(builder.game()).eventTypes()) {
      builder.onEvent(type, listener::played);
      builder.onConfirm(type, event -> listener.confirmed++);
    }
    for (EntityType<?> kind : new GameModel<>(builder.game()).kinds()) {
      builder.onAppear(kind.type(), view -> listener.appeared.add(view.id()));
      builder.onDisappear(
          kind.type(),
          (view, why) -> {
            if (why == Departure.REMOVED && !view.isPredicted()) {
              listener.removed.add(view.id());
            }
          });
    }
  }

  @Override
  public void frameEnded(MatchClient<I> client, I input) {
    listeners.get(client.index()).drawn();
  }

  private void emitted(Match<I> match, Emitted<?> event) {
    if (listeners.isEmpty()) {
      return;
    }
    ServerEntity<?> source = null;
    for (EntityType<?> kind : match.model.kinds()) {
      source = source != null ? source : match.world().find(event.entity(), kind.type());
    }
    Key key = Key.of(event);
    serial++;
    for (Listener listener : listeners) {
      listener.emitted(key, source, serial);
    }
  }

  private record Key(Class<?> type, EntityId entity, long tick) {
    static Key of(Emitted<?> emitted) {
      return new Key(emitted.event().getClass(), emitted.entity(), emitted.tick());
    }

    @Override
    public String toString() {
      return "the %s of entity %d at tick %d".formatted(type.getSimpleName(), entity.value(), tick);
    }
  }

  /** The events with one key that a client may hear. Nearly always there is one. */
  private static final class Audible {
    final Key key;
    final long serial;
    int allowed;
    int owed;
    int played;
    boolean delayed = true;
    long dueNanos = NEVER;

    Audible(Key key, long serial) {
      this.key = key;
      this.serial = serial;
    }
  }

  private static final class Listener {
    // The views that have come and gone in this frame.
    final Set<EntityId> appeared = new HashSet<>();
    final Set<EntityId> removed = new HashSet<>();
    long confirmed;
    private final MatchClient<?> client;
    private final DeliveryEvidence witness;
    private final int ticksPerSnapshot;
    private final Map<Key, Audible> audible = new HashMap<>();

    // Each event passes through these in turn: the picture has yet to reach it, or it is overdue.
    private final ArrayDeque<Audible> coming = new ArrayDeque<>();
    private final ArrayDeque<Audible> overdue = new ArrayDeque<>();
    private long forgottenTick = NEVER;
    private long unplayed;
    private @Nullable Audible latest;

    Listener(MatchClient<?> client) {
      this.client = client;
      witness = client.witness;
      ticksPerSnapshot = client.match.game().ticksPerSnapshot();
    }

    /** The source is null if it has been removed. */
    void emitted(Key key, @Nullable ServerEntity<?> source, long serial) {
      Player player = witness.player();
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
      PlayerInspection viewer = Internals.ofPlayer(player);
      boolean allowed = witness.wasJustAllowed(key.entity().value()) || !viewer.hasFilter();
      boolean own = source != null && source.player() == player;
      double radii = source == null || own ? 0 : radiiAway(source, viewer);
      if (source != null
          && !own
          && (!allowed || radii > DeliveryEvidence.LEAVING_RADII + PoseMath.slack(1))) {
        return;
      }
      Audible event = audible.get(key);
      if (event == null) {
        event = new Audible(key, serial);
        audible.put(key, event);
        coming.add(event);
      }
      event.allowed++;
      event.owed += source != null && radii < 1 - PoseMath.slack(1) ? 1 : 0;
      event.delayed &=
          source != null && !own && !viewer.isPredictedByAll(source.state().getClass());
    }

    private double radiiAway(ServerEntity<?> source, PlayerInspection viewer) {
      EntityType<?> kind = client.match.model.kindOf(source.state());
      if (!kind.hasPosition() || Float.isInfinite(viewer.radius())) {
        return 0;
      }
      Vec3 viewpoint = viewer.viewpoint();
      return viewpoint == null
          ? Double.POSITIVE_INFINITY
          : kind.position(source.state()).distance(viewpoint) / viewer.radius();
    }

    void played(Emitted<?> emitted) {
      if (emitted.predicted() || emitted.tick() <= forgottenTick) {
        return;
      }
      Key key = Key.of(emitted);
      Audible event = audible.get(key);
      if (event == null || ++event.played > event.allowed) {
        fail("heard " + key + ", which was hidden or out of range, or long overdue");
      } else if (event.delayed) {
        playedDelayed(event);
      }
    }

    private void playedDelayed(Audible event) {
      Key key = event.key;
      ClientInspection inspection = client.inspection();
      long id = key.entity().value();
      if (client.game().viewTick() < (double) key.tick()) {
        fail("played " + key + " before its picture had reached it");
      }
      witness.drawn();
      boolean calm = !witness.missedSnapshots() && !witness.hadEventBacklog();
      boolean shown = inspection.shows(id);
      if (!shown
          && !inspection.predicts(id)
          && (removed.contains(key.entity())
              || (calm && inspection.wasIntroducedBy(id, carrierOf(key))))) {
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

    void drawn() {
      appeared.clear();
      removed.clear();
      ClientInspection inspection = client.inspection();
      if (!inspection.isPlaying() || client.game().disconnect() != null) {
        return;
      }
      long shownTick = witness.snapshotBefore(client.game().viewTick());
      while (!coming.isEmpty() && coming.element().key.tick() <= shownTick) {
        Audible event = coming.remove();
        DeliveryEvidence.Sent carrier = witness.sent(carrierOf(event.key));
        if (carrier != null
            && !carrier.backlog()
            && inspection.holdsWhole(carrier.tick())
            && inspection.shows(event.key.entity().value())) {
          account(event, "by its tick, though its snapshot came in time");
        }
        overdue.add(event);
      }
      DeliveryEvidence.Sent shown =
          inspection.holdsWhole(shownTick) ? witness.sent(shownTick) : null;
      if (shown != null) {
        settle(shown.settledBeforeTick(), inspection.frame().nowNanos());
      }
    }

    /** Closes the events that the server is done with, once none can still wait for its entity. */
    private void settle(long beforeTick, long nowNanos) {
      while (!overdue.isEmpty() && overdue.element().key.tick() < beforeTick) {
        Audible event = overdue.element();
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

    private void account(Audible event, String when) {
      if (event.played < event.owed) {
        unplayed += event.owed - event.played;
        event.owed = 0;
        if (unplayed > confirmed && unplayed > confirmed + client.game().stats().droppedEvents()) {
          fail("did not play, confirm or drop " + event.key + " " + when);
        }
      }
    }

    /** Returns the tick of the first snapshot that could carry an event. */
    private long carrierOf(Key key) {
      return witness.snapshotBefore((double) (key.tick() - 1)) + ticksPerSnapshot;
    }

    private void fail(String what) {
      client.match.reportFailure(client + " " + what);
    }
  }
}
