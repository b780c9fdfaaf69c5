package dev.netcode.udp.noise;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.spec.NamedParameterSpec;
import java.security.spec.XECPrivateKeySpec;
import java.security.spec.XECPublicKeySpec;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import javax.crypto.KeyAgreement;
import org.jspecify.annotations.Nullable;

/** An X25519 key pair, in the byte order of RFC 7748. Immutable. */
public final class DhKey {
  public static final int BYTES = 32;

  private final byte[] secret;
  private final byte[] publicKey;

  public DhKey(byte[] secret) {
    this.secret = secret.clone();
    publicKey = Objects.requireNonNull(agree(Arrays.copyOf(new byte[] {9}, BYTES)));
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
    byte[] bigEndian = new byte[BYTES];
    for (int i = 0; i < BYTES; i++) {
      bigEndian[i] = peer[BYTES - 1 - i];
    }
    bigEndian[0] &= 0x7f; // RFC 7748 ignores the top bit; the JDK leaves that to its caller.
    var point = new XECPublicKeySpec(NamedParameterSpec.X25519, new BigInteger(1, bigEndian));
    try {
      KeyFactory keys = KeyFactory.getInstance("XDH");
      KeyAgreement agreement = KeyAgreement.getInstance("XDH");
      agreement.init(
          keys.generatePrivate(new XECPrivateKeySpec(NamedParameterSpec.X25519, secret)));
      agreement.doPhase(keys.generatePublic(point), true);
      return agreement.generateSecret();
    } catch (InvalidKeyException e) {
      return null;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java runtime lacks X25519; add jdk.crypto.ec to it", e);
    }
  }
}
