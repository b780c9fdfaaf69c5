package dev.netcode.prediction;

import dev.netcode.catalog.ControlMode;
import dev.netcode.catalog.EntityKind;
import dev.netcode.catalog.WireLayout;
import dev.netcode.history.TickRing;
import dev.netcode.interpolation.Samples;
import dev.netcode.interpolation.TickInterpolator;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.EntityIdentity;
import dev.netcode.simulation.SpawnKeys;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An entity that this client simulates ahead of the server, with its ring of states. */
public final class PredictedBody<S> extends Body<S> {
  private final TickRing<S> states;
  // For each stored tick, the count of spawns above the count of teleports.
  private final int[] counters;
  private final TickInterpolator<S> drawn;
  private @Nullable S authoritative;
  private int authoritativeTeleports;
  private long authoritativeTick = Long.MIN_VALUE;

  // Only PredictionLifecycle changes these.
  PredictionLifecycle.Phase phase = PredictionLifecycle.Phase.LISTED;
  PredictionReason reason = PredictionReason.SHARED;
  long shownPlayerId;

  /** What the snapshot being reconciled says about it, if anything. */
  @Nullable AuthoritativeState listed;

  /** The last snapshot at which server code, and not a motor, was seen to be moving it. */
  long movedByServerAt = Long.MIN_VALUE;

  /** The serial of the press that led to this spawn, or 0. */
  public long causingPress;

  // The tick in which a motor last removed it, and the serial of the press in that tick, or 0.
  long endedTick;
  long endingPress;

  private long firstShownTick = Long.MAX_VALUE;

  PredictedBody(EntityIdentity identity, EntityKind<S> kind, S state, int historyTicks) {
    super(identity, kind, state);
    states = new TickRing<>(historyTicks);
    counters = new int[Integer.highestOneBit(2 * historyTicks - 1)];
    drawn = new TickInterpolator<>(kind.schema(), state);
  }

  public boolean isControlled() {
    return isMainControlled() || reason == PredictionReason.ADDITIONAL;
  }

  public boolean isMainControlled() {
    return reason == PredictionReason.CONTROLLED;
  }

  /**
   * Returns the id of its player as far as this client knows, or 0, given that of the client's own.
   */
  public long playerId(long ownPlayerId) {
    return reason == PredictionReason.SHARED ? shownPlayerId : ownPlayerId;
  }

  /** Says whether it exists at the newest predicted tick. */
  public boolean isLive() {
    return phase == PredictionLifecycle.Phase.LIVE;
  }

  /**
   * Says whether server code moves it. Prediction cannot follow that, so it stays where the
   * snapshot put it.
   */
  public boolean isMovedByServer(long basisTick) {
    return (kind().controlMode() == ControlMode.SERVER && lastWorldMotorTick() <= basisTick)
        || movedByServerAt == basisTick;
  }

  /** Says whether the prediction has removed it, and the server has yet to. */
  public boolean hasEnded() {
    return phase == PredictionLifecycle.Phase.ENDED;
  }

  /** Says whether this client predicts it only because it is near. */
  public boolean isNearby() {
    return reason == PredictionReason.SHARED && kind().predictionRange() != null;
  }

  /** Notes the newest predicted tick of a frame that draws it. */
  public void shownAt(long tick) {
    firstShownTick = Math.min(firstShownTick, tick);
  }

  public long firstShownTick() {
    return firstShownTick;
  }

  /** Returns the origin by which its events are matched with the server's. */
  long eventOrigin() {
    return isNearby() ? id().value() : spawnOrigin().origin();
  }

  /** Returns its stored states of a tick and the next, or null if it did not exist at the next. */
  public @Nullable Samples statesFrom(long tick) {
    S later = stateAt(tick + 1);
    S earlier = stateAt(tick);
    if (later == null) {
      return null;
    }
    TickInterpolator<S> pair = new TickInterpolator<>(kind().schema(), later);
    pair.restart(later, teleportsAt(tick + 1));
    if (earlier != null) {
      pair.precede(earlier, teleportsAt(tick));
    }
    return pair;
  }

  public boolean isProvisional() {
    return SpawnKeys.isProvisional(id().value());
  }

  /** Returns the newest state that the server gave, or the predicted one if it gave none yet. */
  public S authoritative() {
    return authoritative == null ? state() : authoritative;
  }

  public int authoritativeTeleports() {
    return authoritativeTeleports;
  }

  /** Returns the tick of the newest state that the server gave, or the least long. */
  public long authoritativeTick() {
    return authoritativeTick;
  }

  /** Returns its last two states. */
  public Samples samples() {
    return drawn;
  }

  /** Returns its state at a tick, or the server's newest if that is not stored. */
  public Samples samplesAt(long tick) {
    S stored = stateAt(tick);
    return new TickInterpolator<>(kind().schema(), stored != null ? stored : authoritative());
  }

  /** Returns the stored state, or null if the entity did not exist then or the ring lacks it. */
  public @Nullable S stateAt(long tick) {
    return states.get(tick);
  }

  /** Stores the present state as that of a tick, and forgets any later ones. */
  void store(long tick) {
    states.put(tick, state());
    counters[slot(tick)] = counters(teleports(), spawnCount());
    drawn.advance(state(), teleports());
  }

  /**
   * Stores the present state in place of that of the newest tick. If the prediction was right, it
   * is still drawn on its way from the tick before.
   */
  void replaceNewest(long tick) {
    S predicted = stateAt(tick);
    S earlier = stateAt(tick - 1);
    store(tick);
    if (predicted != null
        && earlier != null
        && kind().schema().withinTolerance(predicted, state())) {
      drawn.precede(earlier, teleportsAt(tick - 1));
    }
  }

  /** Goes back to the stored state of a tick, which must be there. */
  void rewind(long tick) {
    take(
        Objects.requireNonNull(stateAt(tick)),
        counters[slot(tick)],
        counters[slot(tick)] >>> WireLayout.TELEPORT_BITS);
  }

  /** Takes a state that does not follow from the last one. */
  void take(Object state, int teleports, int spawnCount) {
    place(kind().schema().type().cast(state), teleports);
    setSpawnCount(spawnCount);
    drawn.restart(state(), teleports());
  }

  void remember(AuthoritativeState serverState) {
    authoritative = kind().schema().type().cast(serverState.state);
    authoritativeTeleports = serverState.teleports;
    authoritativeTick = serverState.tick;
    shownPlayerId = serverState.playerId;
    if (serverState.keyedById) {
      keyById();
    }
  }

  boolean agrees(AuthoritativeState serverState, long tick) {
    S predicted = stateAt(tick);
    return predicted != null
        && counters[slot(tick)] == counters(serverState.teleports, serverState.spawnCount)
        && reason == serverState.reason
        && (isControlled() || Objects.equals(input(), serverState.input))
        && (predicted == serverState.state
            || kind()
                .schema()
                .withinTolerance(predicted, kind().schema().type().cast(serverState.state)));
  }

  void clearHistory() {
    states.clear();
  }

  private int teleportsAt(long tick) {
    return counters[slot(tick)] & ((1 << WireLayout.TELEPORT_BITS) - 1);
  }

  private int slot(long tick) {
    return (int) tick & (counters.length - 1);
  }

  private static int counters(int teleports, int spawnCount) {
    return spawnCount << WireLayout.TELEPORT_BITS | teleports;
  }
}
