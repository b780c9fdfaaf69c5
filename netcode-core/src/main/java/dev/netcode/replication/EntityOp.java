package dev.netcode.replication;

/**
 * What a datagram says about one entry. The entities of the newest default baseline are the roster:
 * they are expected again, in order, and need no name. Only departures from that are written.
 */
enum EntityOp {
  /** Ends the datagram's entities. */
  END,
  /** In the roster, but not sent this time. */
  SKIP,
  /** Removed, or out of view. */
  GONE,
  /** Sent against baselines that it names. */
  DELTA,
  /** Sent against the state in which it lay at rest. */
  WAKE,
  /** Sent with its identity and no baseline. */
  INTRODUCE,
  /** In the roster, and sent against the default baselines. Nothing is written but its row. */
  REGULAR,
  /** Not in the roster and not sent. */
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
