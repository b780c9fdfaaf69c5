package dev.netcode.testkit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.Internals;
import dev.netcode.bridge.PlayerInspection;
import dev.netcode.bridge.PoseInspection;
import dev.netcode.bridge.ReplicationProbe;
import dev.netcode.game.Entity;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.Player;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What happened to one client's snapshots: what the server had to leave out of each, and which were
 * missing when they were needed. These are the causes by which an audit may excuse what it sees.
 */
final class DeliveryEvidence implements ReplicationProbe {
  /** An entity stays in view until it is this much farther than the radius. */
  static final double LEAVING_RADII = 1.1;

  // What was guessed for want of a snapshot fades within 2 seconds.
  private static final double AFTERMATH_SECONDS = 2.5;
  private static final int KEPT_SECONDS = 4;
  private static final long NEVER = Long.MIN_VALUE;

  private final MatchClient<?> client;
  private final int ticksPerSnapshot;
  private final long aftermathTicks;
  private final @Nullable Sent[] sent;
  private final Map<Long, Long> allowedAt = new HashMap<>();
  private @Nullable Player player;
  private @Nullable PlayerInspection viewer;
  private boolean attached;
  private long lastAllowedId;
  private long rationedTick = NEVER;
  private long backlogTick = NEVER;
  private long missingTick = NEVER;
  private long drawnTick = NEVER;

  /** Hears the rewinds that the game asks for. */
  Consumer<Rewound> onRewound = rewound -> {};

  DeliveryEvidence(MatchClient<?> client) {
    this.client = client;
    Game<?> game = client.match.game();
    ticksPerSnapshot = game.ticksPerSnapshot();
    aftermathTicks = (long) (AFTERMATH_SECONDS * game.tickRate()) + 2L * ticksPerSnapshot;
    sent = new Sent[KEPT_SECONDS * game.tickRate() / ticksPerSnapshot + 1];
  }

  void attach(Player itsPlayer) {
    if (!attached) {
      attached = true;
      player = itsPlayer;
      viewer = Internals.ofPlayer(itsPlayer);
      viewer.watch(this);
    }
  }

  void detach(Player leaver) {
    if (leaver == player) {
      player = null;
      viewer = null;
      allowedAt.clear();
    }
  }

  /** Returns the player while the server serves them on this client's connection, or else null. */
  @Nullable Player player() {
    return player != null && Internals.ofPlayer(player) == viewer ? player : null;
  }

  /** Notes which of the snapshots that the picture has needed so far were not there. */
  void drawn() {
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

  /** Says whether a snapshot was lost or late so lately that the picture may still show it. */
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
  @Nullable Sent sent(long tick) {
    Sent found = sent[slot(tick)];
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
   * Says whether a delayed entity lies between two consecutive samples, and has lately been left
   * out of no snapshot that came. Then neither loss nor rationing bears on where it is drawn.
   */
  boolean isSteady(PoseInspection portrait, double tick) {
    long before = snapshotBefore(tick);
    int index = portrait.sampleCount() - 1;
    while (index > 0 && portrait.sampleTick(index) > before + ticksPerSnapshot) {
      index--;
    }
    if (index == 0
        || portrait.sampleTick(index) != before + ticksPerSnapshot
        || portrait.sampleTick(index - 1) != before) {
      return false;
    }
    ClientInspection inspection = client.inspection();
    for (; index > 0 && isRecent(portrait.sampleTick(index)); index--) {
      long from = portrait.sampleTick(index - 1) + ticksPerSnapshot;
      for (long gap = from; gap < portrait.sampleTick(index); gap += ticksPerSnapshot) {
        // A client remembers at least as many snapshots as a long has bits.
        boolean forgotten = client.match.world().tick() - gap > (long) Long.SIZE * ticksPerSnapshot;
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
      allowedAt.put(lastAllowedId, client.match.world().tick());
    }
  }

  @Override
  public void planned(long tick, boolean backlog, long settledBeforeTick) {
    if (viewer == null || player() == null) {
      return;
    }
    client.match.history.amend(client.match.world());

    rationedTick = viewer.isRationed() ? tick : rationedTick;
    backlogTick = backlog ? tick : backlogTick;
    sent[slot(tick)] = new Sent(tick, viewer.viewpoint(), backlog, settledBeforeTick);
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

  private int slot(long tick) {
    return Math.floorMod(tick / ticksPerSnapshot, sent.length);
  }

  /**
   * A snapshot as it left the server.
   *
   * @param backlog whether some events did not fit its first datagram
   * @param settledBeforeTick the events before this tick had been acknowledged or given up
   */
  record Sent(long tick, @Nullable Vec3 viewpoint, boolean backlog, long settledBeforeTick) {}

  /** The answer to a rewind, as in {@link ReplicationProbe#rewound}. */
  record Rewound(Class<?> kind, double viewTick, long inputTick, List<? extends Entity<?>> seen) {}
}
