package dev.netcode.acks;

/**
 * Learns the fate of sent datagrams. Each gets exactly one call. Calls are in order of sequence,
 * except that a datagram which may only be late does not hold up those after it.
 */
public interface DeliveryListener {
  /** The peer certainly decoded and stored the datagram. */
  void delivered(long sequence);

  /** The datagram is presumed lost, although the peer may have it. */
  void lost(long sequence);
}
