package dev.netcode.interpolation;

import dev.netcode.schema.Layout;
import dev.netcode.schema.Schema;

/** The states of two consecutive ticks, between which a predicted entity is drawn. */
public final class TickPair<S> implements Samples {
  private final Layout<S> layout;
  private final long[][] lanes;
  private S previous;
  private S newest;
  private int teleports;
  private boolean packed;

  public TickPair(Schema<S> schema, S state) {
    layout = schema.exact();
    lanes = new long[2][layout.size()];
    previous = state;
    newest = state;
  }

  /** Moves on by a tick. A teleport shows at once, since nothing is drawn on the way. */
  public void advance(S state, int newTeleports) {
    previous = newTeleports == teleports ? newest : state;
    newest = state;
    teleports = newTeleports;
    packed = false;
  }

  /** Starts afresh from a state that does not follow from the last one. */
  public void restart(S state, int newTeleports) {
    newest = state;
    teleports = newTeleports;
    advance(state, newTeleports);
  }

  /** Sets the state of the earlier tick. */
  public void precede(S state, int itsTeleports) {
    previous = itsTeleports == teleports ? state : newest;
    packed = false;
  }

  @Override
  public int size() {
    return 2;
  }

  /** Counts from the earlier tick, so a moment is a share from 0 to 1. */
  @Override
  public long tick(int index) {
    return index;
  }

  @Override
  public int intervalTicks() {
    return 1;
  }

  @Override
  public int floor(double tick) {
    return tick < 0 ? -1 : tick < 1 ? 0 : 1;
  }

  @Override
  public void read(int index, long[] out) {
    if (!packed) {
      layout.pack(previous, lanes[0], 0);
      layout.pack(newest, lanes[1], 0);
      packed = true;
    }
    System.arraycopy(lanes[index], 0, out, 0, out.length);
  }

  @Override
  public int teleports(int index) {
    return teleports;
  }

  @Override
  public boolean isHalted(int index) {
    return true;
  }

  @Override
  public long knownFromTick(int index) {
    return index - 1L;
  }
}
