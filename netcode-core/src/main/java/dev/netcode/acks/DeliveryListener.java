package dev.netcode.acks;

/**
 * Learns the fate of sent datagrams. Each gets exactly one call. Calls are in order of sequence,
 * except that a datagram which may only be late does not hold up those after it.
 */
public interface DeliveryListener {
  /** The peer decoded and stored the datagram. This is never wrong. */
  void delivered(long sequence);

  /** The datagram is given up. The peer may have it all the same. */
  void lost(long sequence);
}
