package dev.netcode.replication;

/**
 * What a snapshot says about one replica. A client expects the replicas of the newest default
 * baseline again, in the same order, so those need no op and no handle. Only the exceptions are
 * written.
 */
enum EntityOp {
  /** Ends the datagram's entities. */
  END,
  /** Expected, but not sent this time. */
  SKIP,
  /** Despawned: removed, or no longer relevant. */
  GONE,
  /** Sent against baselines that it names. */
  DELTA,
  /** Sent against the state in which it lay at rest. */
  WAKE,
  /** Sent with its identity and no baseline. */
  INTRODUCE,
  /** Expected, and sent against the default baselines. Nothing is written but its row. */
  REGULAR,
  /** Neither expected nor sent. */
  NONE;

  static final int BITS = 3;
  private static final EntityOp[] ALL = values();

  static EntityOp of(long code) {
    return ALL[(int) code];
  }

  /** Says whether it is written as a code and a handle. */
  boolean isNamed() {
    return this != REGULAR && this != NONE;
  }

  @SuppressWarnings("EnumOrdinal") // The order above is the wire format.
  int code() {
    return ordinal();
  }
}
