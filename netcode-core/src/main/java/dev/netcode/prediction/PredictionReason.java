package dev.netcode.prediction;

/** Why a client predicts an entity. */
public enum PredictionReason {
  /**
   * It is the main entity that its input controls, whose state every snapshot has in a section of
   * its own.
   */
  CONTROLLED,
  /** Its input controls this entity too. The state travels as that of an owned entity does. */
  ADDITIONAL,
  /** The entity belongs to its player. */
  OWNED,
  /** Every client predicts that kind. */
  SHARED
}
