package dev.netcode.catalog;

import dev.netcode.schema.Schema;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A registered state record. A catalog has one instance for each, so they compare by identity. */
public final class EntityKind<S> {
  private final int index;
  private final Schema<S> schema;
  private final ControlMode controlMode;
  private final @Nullable Supplier<?> motors;
  private final boolean showsPlayer;
  private final boolean predictedEverywhere;
  private final @Nullable PredictionRange predictionRange;

  public EntityKind(
      int index,
      Schema<S> schema,
      ControlMode controlMode,
      @Nullable Supplier<?> motors,
      boolean showsPlayer,
      boolean predictedEverywhere,
      @Nullable PredictionRange predictionRange) {
    if (predictionRange != null && (predictedEverywhere || !schema.hasPosition())) {
      throw new IllegalArgumentException(
          schema.name()
              + (predictedEverywhere
                  ? " is predicted both everywhere and by distance. Choose one."
                  : " is predicted by distance, but has no position. Mark one with @Position."));
    }
    this.predictionRange = predictionRange;
    this.index = index;
    this.schema = schema;
    this.controlMode = controlMode;
    this.motors = motors;
    this.showsPlayer = showsPlayer;
    this.predictedEverywhere = predictedEverywhere;
  }

  /** Returns its place in the catalog, which is its number on the wire. */
  public int index() {
    return index;
  }

  public Schema<S> schema() {
    return schema;
  }

  public ControlMode controlMode() {
    return controlMode;
  }

  /**
   * Returns the supplier of this kind's motor, which each endpoint calls once, or null if it has
   * none.
   */
  public @Nullable Supplier<?> motors() {
    return motors;
  }

  /** Says whether every client learns which player an entity of this kind belongs to. */
  public boolean showsPlayer() {
    return showsPlayer;
  }

  public boolean predictedEverywhere() {
    return predictedEverywhere;
  }

  /** Returns how near a client's other predictions it must be to be predicted too, or null. */
  public @Nullable PredictionRange predictionRange() {
    return predictionRange;
  }

  public String name() {
    return schema.name();
  }

  /**
   * Returns a state as it is kept, if it can be simulated and sent, and otherwise names what is
   * wrong.
   */
  public S checked(@Nullable Object state) {
    return checked(state, null);
  }

  /**
   * Like {@link #checked(Object)}, and skips what the state shares with one that was checked
   * before.
   */
  public S checked(@Nullable Object state, @Nullable S before) {
    if (state == null) {
      throw new IllegalArgumentException("The state is null. Give a " + name() + ".");
    }
    S typed = schema.type().cast(state);
    S admitted = schema.admit(typed, before);
    if (admitted == null) {
      throw new IllegalArgumentException(schema.firstInvalidField(typed));
    }
    return admitted;
  }

  /** The arguments of {@code predictWithin}. */
  public record PredictionRange(float distance, float touching) {}
}
