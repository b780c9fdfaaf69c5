package dev.netcode.testkit.audit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.Internals;
import dev.netcode.bridge.PlayerInspection;
import dev.netcode.bridge.PoseInspection;
import dev.netcode.bridge.ReplicationProbe;
import dev.netcode.bridge.WorldPoint;
import dev.netcode.game.Entity;
import dev.netcode.server.Player;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What happened to one client's snapshots: what the server had to leave out of each, and which were
 * missing when they were needed. An audit uses this to tell a bug from the effect of loss or a
 * short byte budget.
 */
final class DeliveryEvidence implements ClientAudit, ReplicationProbe {
  /** An entity stays in view until it is this much farther than the radius. */
  static final double LEAVING_RADII = 1.1;

  // The error that a missing snapshot causes on screen fades within 2 seconds.
  private static final double AFTERMATH_SECONDS = 2.5;
  private static final int KEPT_SECONDS = 4;
  private static final long NEVER = Long.MIN_VALUE;

  private final AuditedClient client;
  private final int ticksPerSnapshot;
  private final long aftermathTicks;
  private final @Nullable SentSnapshot[] sent;
  private final Map<Long, Long> allowedAt = new HashMap<>();
  private @Nullable Player player;
  private @Nullable PlayerInspection replication;
  private boolean attached;
  private long lastAllowedId;
  private long rationedTick = NEVER;
  private long backlogTick = NEVER;
  private long missingTick = NEVER;
  private long drawnTick = NEVER;

  private Consumer<Rewound> onRewound = rewound -> {};

  DeliveryEvidence(AuditedClient client) {
    this.client = client;
    GameModel<?> game = client.model;
    ticksPerSnapshot = game.ticksPerSnapshot();
    aftermathTicks = (long) (AFTERMATH_SECONDS * game.tickRate()) + 2L * ticksPerSnapshot;
    sent = new SentSnapshot[KEPT_SECONDS * game.tickRate() / ticksPerSnapshot + 1];
  }

  /** Sets who hears the rewinds that the game asks for. */
  void onRewound(Consumer<Rewound> listener) {
    onRewound = listener;
  }

  @Override
  public void frameEnded(Object input) {
    noteMissingSnapshots();
  }

  @Override
  public void serverTicked(Player itsPlayer) {
    if (!attached) {
      attached = true;
      player = itsPlayer;
      replication = Internals.ofPlayer(itsPlayer);
      replication.watch(this);
    }
  }

  void detach(Player leaver) {
    if (leaver == player) {
      player = null;
      replication = null;
      allowedAt.clear();
    }
  }

  /** Returns the player while the server serves them on this client's connection, or else null. */
  @Nullable Player player() {
    return player != null && Internals.ofPlayer(player) == replication ? player : null;
  }

  /** Notes which of the snapshots that the picture has needed so far were not there. */
  void noteMissingSnapshots() {
    ClientInspection inspection = client.inspection();
    if (!inspection.isPlaying()) {
      return;
    }
    long needed = snapshotBefore(client.game().viewTick()) + ticksPerSnapshot;
    missingTick = drawnTick == NEVER ? needed : missingTick;
    for (long tick = needed; tick >= drawnTick && tick > missingTick; tick -= ticksPerSnapshot) {
      missingTick = inspection.holdsWhole(tick) ? missingTick : tick;
    }
    drawnTick = needed;
  }

  /** Returns the tick of the last snapshot at or before a moment. */
  long snapshotBefore(double tick) {
    return (long) Math.floor(tick / ticksPerSnapshot) * ticksPerSnapshot;
  }

  /** Says whether a snapshot was lost or late so recently that the picture may still show it. */
  boolean missedSnapshots() {
    return isRecent(missingTick);
  }

  boolean wasRationed() {
    return isRecent(rationedTick);
  }

  /** Says whether events have lately had to wait for room. */
  boolean hadEventBacklog() {
    return isRecent(backlogTick);
  }

  /** Returns how a snapshot was sent, or null if it was not or that is forgotten. */
  @Nullable SentSnapshot sent(long tick) {
    SentSnapshot found = sent[slot(tick)];
    return found != null && found.tick() == tick ? found : null;
  }

  /** Says whether the filter has allowed an entity at a recent tick or since. */
  boolean wasAllowedSince(long id, long tick) {
    return allowedAt.getOrDefault(id, NEVER) >= tick;
  }

  /** Says whether an entity was allowed by the filter's last verdict since the previous call. */
  boolean wasJustAllowed(long id) {
    boolean allowed = lastAllowedId == id;
    lastAllowedId = 0;
    return allowed;
  }

  /**
   * Says whether an interpolated entity lies between two consecutive samples, and has lately been
   * left out of no snapshot that came. Then neither loss nor rationing bears on where it is drawn.
   */
  boolean isSteady(PoseInspection drawing, double tick) {
    long before = snapshotBefore(tick);
    int index = drawing.sampleCount() - 1;
    while (index > 0 && drawing.sampleTick(index) > before + ticksPerSnapshot) {
      index--;
    }
    if (index == 0
        || drawing.sampleTick(index) != before + ticksPerSnapshot
        || drawing.sampleTick(index - 1) != before) {
      return false;
    }
    ClientInspection inspection = client.inspection();
    for (; index > 0 && isRecent(drawing.sampleTick(index)); index--) {
      long from = drawing.sampleTick(index - 1) + ticksPerSnapshot;
      for (long gap = from; gap < drawing.sampleTick(index); gap += ticksPerSnapshot) {
        // A client remembers at least as many snapshots as a long has bits.
        boolean forgotten = client.world().tick() - gap > (long) Long.SIZE * ticksPerSnapshot;
        if (forgotten || inspection.holdsWhole(gap)) {
          return false;
        }
      }
    }
    return true;
  }

  @Override
  public void filtered(long id, boolean allowed) {
    lastAllowedId = allowed ? id : 0;
    if (allowed) {
      allowedAt.put(lastAllowedId, client.world().tick());
    }
  }

  @Override
  public void planned(long tick, boolean backlog, long settledBeforeTick) {
    if (replication == null || player() == null) {
      return;
    }
    client.history.amend(client.world());

    rationedTick = replication.isRationed() ? tick : rationedTick;
    backlogTick = backlog ? tick : backlogTick;
    sent[slot(tick)] = new SentSnapshot(tick, replication.viewpoints(), backlog, settledBeforeTick);
    if (slot(tick) == 0) {
      allowedAt.values().removeIf(at -> at < tick - (long) sent.length * ticksPerSnapshot);
    }
  }

  @Override
  public void rewound(
      Class<?> kind, double viewTick, long inputTick, List<? extends Entity<?>> seen) {
    onRewound.accept(new Rewound(kind, viewTick, inputTick, seen));
  }

  private boolean isRecent(long tick) {
    return tick != NEVER && (double) (tick + aftermathTicks) >= client.game().viewTick();
  }

  /** Returns the distance from a point to the nearest viewpoint, which is infinite with none. */
  static double distance(WorldPoint point, List<WorldPoint> viewpoints) {
    double nearest = Double.POSITIVE_INFINITY;
    for (WorldPoint viewpoint : viewpoints) {
      nearest = Math.min(nearest, point.distance(viewpoint));
    }
    return nearest;
  }

  private int slot(long tick) {
    return Math.floorMod(tick / ticksPerSnapshot, sent.length);
  }

  /**
   * A snapshot as it left the server.
   *
   * @param backlog whether some events did not fit its first datagram
   * @param settledBeforeTick the events before this tick had been acknowledged or given up
   */
  record SentSnapshot(
      long tick, List<WorldPoint> viewpoints, boolean backlog, long settledBeforeTick) {}

  /** The answer to a rewind, as in {@link ReplicationProbe#rewound}. */
  record Rewound(Class<?> kind, double viewTick, long inputTick, List<? extends Entity<?>> seen) {}
}
