package dev.netcode.udp.protocol;

import dev.netcode.udp.noise.Hashes;
import java.net.InetSocketAddress;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Random;
import javax.crypto.Mac;

/** Stateless proof that a peer receives at an address. A cookie lasts 10 to 20 seconds. */
public final class Cookies {
  private static final long EPOCH_NANOS = 10_000_000_000L;

  private final Mac mac;
  private final ByteBuffer input = ByteBuffer.allocate(36);
  private final long originNanos;

  Cookies(byte[] secret, long originNanos) {
    mac = Hashes.hmac(secret);
    this.originNanos = originNanos;
  }

  static byte[] newSecret(Random random) {
    byte[] secret = new byte[Hashes.BYTES];
    random.nextBytes(secret);
    return secret;
  }

  /** Makes the cookie for an attempt's token or a connection's id. */
  public long issue(long subject, InetSocketAddress address, long nowNanos) {
    // ByteBuffer's own clear() is newer than Android API 26.
    ((Buffer) input).clear();
    input.putLong(Math.floorDiv(nowNanos - originNanos, EPOCH_NANOS)).putLong(subject);
    input.putInt(address.getPort()).put(address.getAddress().getAddress());
    mac.update(input.array(), 0, input.position());
    return PacketFormat.longAt(mac.doFinal(), 0);
  }

  public boolean isValid(long cookie, long subject, InetSocketAddress address, long nowNanos) {
    return cookie == issue(subject, address, nowNanos)
        || cookie == issue(subject, address, nowNanos - EPOCH_NANOS);
  }
}
