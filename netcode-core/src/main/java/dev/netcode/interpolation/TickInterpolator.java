package dev.netcode.interpolation;

import dev.netcode.schema.Layout;
import dev.netcode.schema.Schema;
import org.jspecify.annotations.Nullable;

/** The states of two consecutive ticks, between which a predicted entity is drawn. */
public final class TickInterpolator<S> implements Samples {
  private final Schema<S> schema;
  private final Layout<S> layout;
  private final long[][] lanes;
  private S previous;
  private S newest;
  private int teleports;
  // The states that the lanes hold. A state is packed once, though it serves two ticks.
  private final @Nullable Object[] packed = new Object[2];

  public TickInterpolator(Schema<S> schema, S state) {
    this.schema = schema;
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
    S state = index == 0 ? previous : newest;
    int slot = packed[0] == state ? 0 : 1;
    if (packed[slot] != state) {
      slot = packed[0] == previous || packed[0] == newest ? 1 : 0;
      layout.pack(state, lanes[slot], 0);
      packed[slot] = state;
    }
    System.arraycopy(lanes[slot], 0, out, 0, out.length);
  }

  @Override
  public void readBulk(int index, Object[] out) {
    schema.readBulk(index == 0 ? previous : newest, out);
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
