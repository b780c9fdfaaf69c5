package dev.netcode.prediction;

/** Why a client predicts an entity. */
public enum PredictionReason {
  /** Its input drives the entity. */
  CONTROLLED,
  /** The entity belongs to its player. */
  OWNED,
  /** Every client predicts that kind. */
  SHARED
}
