package dev.netcode.prediction;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Kind;
import dev.netcode.history.TickRing;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.Lineage;
import dev.netcode.smoothing.Frame;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An entity that this client simulates ahead of the server, with its ring of states. */
public final class PredictedBody<S> extends Body<S> {
  private final TickRing<S> states;
  private final byte[] teleportHistory;
  final PredictedPose<S> pose;
  boolean owned;
  boolean controlled;
  boolean alive;
  boolean everAlive;
  boolean overtaken;
  boolean announced;
  @Nullable Known known;
  private @Nullable S authoritative;

  PredictedBody(long id, Kind<S> kind, Lineage lineage, S state, int historyTicks, Frame frame) {
    super(id, kind, lineage, state);
    states = new TickRing<>(historyTicks);
    teleportHistory = new byte[Integer.highestOneBit(2 * historyTicks - 1)];
    pose = new PredictedPose<>(kind.schema(), frame, state);
  }

  public boolean isControlled() {
    return controlled;
  }

  public boolean isRiding() {
    return !kind().schema().ridesOn(state()).isNone();
  }

  public boolean isProvisional() {
    return id().value() >= Catalog.FIRST_PROVISIONAL_ID;
  }

  /** Returns the newest state that the server gave, or the predicted one if it gave none yet. */
  public S authoritative() {
    return authoritative == null ? state() : authoritative;
  }

  /** Returns the state to draw in this frame, with or without what is left of corrections. */
  public S draw(boolean smoothed) {
    return pose.draw(smoothed);
  }

  /** Returns the stored state, or null if the entity did not exist then or the ring lacks it. */
  @Nullable S stateAt(long tick) {
    return states.get(tick);
  }

  int teleportsAt(long tick) {
    return Byte.toUnsignedInt(teleportHistory[(int) tick & (teleportHistory.length - 1)]);
  }

  /** Stores the present state as that of a tick, and forgets any later ones. */
  void store(long tick) {
    states.put(tick, state());
    teleportHistory[(int) tick & (teleportHistory.length - 1)] = (byte) teleports();
    show();
  }

  /** Goes back to the stored state of a tick, which must be there. */
  void rewind(long tick) {
    place(Objects.requireNonNull(stateAt(tick)), teleportsAt(tick));
  }

  void take(Object state, int teleports) {
    place(kind().schema().type().cast(state), teleports);
  }

  /** Stops giving it this client's input. */
  void release() {
    if (controlled) {
      controlled = false;
      drive(null);
    }
  }

  void remember(Known word) {
    authoritative = kind().schema().type().cast(word.state);
  }

  boolean agrees(Known word, long tick) {
    S predicted = stateAt(tick);
    return predicted != null
        && teleportsAt(tick) == word.teleports
        && controlled == word.controlled
        && (controlled || Objects.equals(input(), word.input))
        && (predicted == word.state
            || kind().schema().withinTolerance(predicted, kind().schema().type().cast(word.state)));
  }

  /** Shows the present state without storing it. */
  void show() {
    pose.advance(state(), teleports());
  }

  void clearHistory() {
    states.clear();
  }
}
