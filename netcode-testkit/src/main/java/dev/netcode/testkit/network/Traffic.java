package dev.netcode.testkit.network;

/**
 * What was sent in one direction. Lost datagrams are in every count; duplicates are in none.
 *
 * @param datagrams how many were sent
 * @param bytes their size as the sender gave them
 * @param wireBytes their size with the transport's overhead and the IPv4 and UDP headers
 * @param lost how many of them the link lost
 */
public record Traffic(long datagrams, long bytes, long wireBytes, long lost) {
  /** No traffic. */
  public static final Traffic NONE = new Traffic(0, 0, 0, 0);

  /** Returns the sum of two counts. */
  public Traffic plus(Traffic other) {
    return new Traffic(
        datagrams + other.datagrams,
        bytes + other.bytes,
        wireBytes + other.wireBytes,
        lost + other.lost);
  }
}
