package dev.netcode.report;

import dev.netcode.field.EntityId;
import java.util.List;

/**
 * How the server disagreed about one predicted entity.
 *
 * @param entity the entity
 * @param distance how far its present position moved as a result, in world units
 * @param fields what differed at the snapshot's tick; empty if the history did not reach it
 * @param cause the likely reason
 */
public record Correction(EntityId entity, double distance, List<Field> fields, Cause cause) {
  /**
   * A component that differed.
   *
   * @param name its path in the state record
   * @param predicted the client's value
   * @param actual the server's value
   */
  public record Field(String name, Object predicted, Object actual) {}

  /** Why a prediction was wrong. */
  public enum Cause {
    /** Server code changed the entity. */
    SERVER_CHANGE,
    /** An input reached the server after its tick, or never. */
    LATE_INPUT,
    /** It depends on another entity or another player's input, which a client cannot foresee. */
    OTHER_ENTITY,
    /**
     * A world motor changed it differently here, having met an entity or a press that this client
     * does not predict.
     */
    WORLD_MOTOR,
    /** A world motor that is not exact drifted beyond the tolerance of a field. */
    APPROXIMATION,
    /** The history had run out. */
    LOST_HISTORY,
    /** Nothing else explains it: the motor is probably not a pure function. */
    MOTOR
  }
}
