package dev.netcode.prediction;

import dev.netcode.bits.MalformedException;
import dev.netcode.schema.Lane;
import dev.netcode.schema.Schema;

/**
 * Tells the drift of an inexact world motor from a contact that the client missed. A physics engine
 * writes every moving body in every tick, so only the size of an error can tell the two apart.
 */
final class Drift {
  // Drift is corrected as soon as it passes a tolerance, so it seldom reaches several times that.
  private static final float MAX_TOLERANCES = 4;
  // This much counts as drift in any number, including one with no tolerance.
  private static final double SMALL_ERROR = 0.01;

  private Drift() {}

  /** Says whether two states differ only by small errors in numbers, and in booleans. */
  static <S> boolean explains(Schema<S> declared, S predicted, S actual) {
    Schema<S> schema = declared.whole();
    int size = schema.exact().size();
    long[] from = new long[size];
    long[] to = new long[size];
    long[] reduced = new long[size];
    schema.exact().pack(predicted, from, 0);
    schema.exact().pack(actual, to, 0);
    schema.blend(from, to, 1 / MAX_TOLERANCES, reduced);
    for (int index = 0; index < size; index++) {
      Lane lane = schema.exact().lanes().get(index);
      if (lane.shape() != Lane.Shape.FLOATING) {
        reduced[index] = lane.bits() == 1 ? from[index] : to[index];
      } else if (Math.abs(valueOf(lane, from[index]) - valueOf(lane, to[index])) <= SMALL_ERROR) {
        reduced[index] = from[index];
      }
    }
    try {
      return schema.withinTolerance(predicted, schema.exact().unpack(reduced, 0));
    } catch (MalformedException refusedByItsConstructor) {
      return false;
    }
  }

  private static double valueOf(Lane lane, long bits) {
    return lane.bits() == Float.SIZE
        ? Float.intBitsToFloat((int) bits)
        : Double.longBitsToDouble(bits);
  }
}
