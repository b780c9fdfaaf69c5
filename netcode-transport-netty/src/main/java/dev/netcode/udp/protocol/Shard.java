package dev.netcode.udp.protocol;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One thread's part of a server, which is an equal range of the connection ids. The shards of a
 * server share its limits, and accept each other's cookies.
 */
public final class Shard {
  /** How many bytes at the start of a datagram say which shard it is for. */
  public static final int HEADER_BYTES = PacketFormat.HEADER_BYTES;

  public final ServerQuota quota;
  public final Cookies cookies;

  private final int index;
  private final int count;

  private Shard(int index, int count, ServerQuota quota, Cookies cookies) {
    this.index = index;
    this.count = count;
    this.quota = quota;
    this.cookies = cookies;
  }

  /** Returns the shards of a new server, in order. */
  public static List<Shard> split(int count, ServerLimits limits, Random random, long nowNanos) {
    ServerQuota quota = new ServerQuota(limits, nowNanos);
    byte[] secret = Cookies.newSecret(random);
    return IntStream.range(0, count)
        .mapToObj(index -> new Shard(index, count, quota, new Cookies(secret, nowNanos)))
        .collect(Collectors.toList());
  }

  /** Returns its position among the server's shards. */
  public int index() {
    return index;
  }

  /**
   * Returns the index of the shard that must take a datagram which this one has read.
   *
   * @param header the datagram's first eight bytes
   * @param spreadHandshakes whether a handshake goes to the shard that its token picks. Otherwise
   *     it stays here, so that the connection belongs to the shard that reads its datagrams.
   */
  public int ownerOf(long header, boolean spreadHandshakes) {
    // Bytes 4 to 7 are a sealed packet's connection id, or the start of a handshake's token.
    return (header >>> 60) >= PacketFormat.DATA || spreadHandshakes
        ? ownerOfId((int) header)
        : index;
  }

  boolean owns(int connectionId) {
    return ownerOfId(connectionId) == index;
  }

  // The high bits decide, because a shard's table of sessions hashes by the low ones.
  private int ownerOfId(int connectionId) {
    return (int) ((Integer.toUnsignedLong(connectionId) * count) >>> 32);
  }
}
