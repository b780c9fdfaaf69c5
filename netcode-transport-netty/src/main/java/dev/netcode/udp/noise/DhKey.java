package dev.netcode.udp.noise;

import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** An X25519 key pair, in the byte order of RFC 7748. Immutable. */
public final class DhKey {
  public static final int BYTES = 32;

  private final byte[] secret;
  private final byte[] publicKey;

  public DhKey(byte[] secret) {
    this.secret = secret.clone();
    publicKey = Objects.requireNonNull(agree(X25519.basePoint()));
  }

  public static DhKey generate(Random random) {
    byte[] secret = new byte[BYTES];
    random.nextBytes(secret);
    return new DhKey(secret);
  }

  public byte[] secret() {
    return secret.clone();
  }

  public byte[] publicKey() {
    return publicKey.clone();
  }

  /** Returns the shared secret, or null if the peer's point has small order. */
  byte @Nullable [] agree(byte[] peer) {
    return X25519.installed().multiply(secret, peer);
  }
}
