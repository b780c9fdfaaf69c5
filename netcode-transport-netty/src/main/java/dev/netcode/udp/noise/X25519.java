package dev.netcode.udp.noise;

import java.nio.ByteBuffer;
import java.security.Provider;
import java.security.Security;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The function of RFC 7748, from the platform or else from Bouncy Castle. */
abstract class X25519 {
  private static final @Nullable X25519 INSTALLED = find(Security.getProviders());

  /** Returns the base point, whose product with a secret is its public key. */
  static byte[] basePoint() {
    return Arrays.copyOf(new byte[] {9}, DhKey.BYTES);
  }

  /** Returns the implementation that this runtime has, or throws an error that names the remedy. */
  static X25519 installed() {
    if (INSTALLED == null) {
      throw new IllegalStateException(
          "This platform lacks X25519, which the handshake needs. Add the dependency"
              + " org.bouncycastle:bcprov-jdk18on, or add the module jdk.crypto.ec to a runtime made by jlink");
    }
    return INSTALLED;
  }

  /**
   * Tries each provider, because one may list the algorithm and yet refuse keys from outside it, as
   * a hardware key store does.
   */
  static @Nullable X25519 find(Provider... providers) {
    for (Provider provider : providers) {
      X25519 candidate = new ProviderX25519(provider);
      if (candidate.works()) {
        return candidate;
      }
    }
    try {
      X25519 library = new BouncyCastleX25519();
      return library.works() ? library : null;
    } catch (LinkageError absent) {
      return null;
    }
  }

  /** Multiplies a point by a secret. Returns null if the point has small order. */
  abstract byte @Nullable [] multiply(byte[] secret, byte[] point);

  /** Checks the first bytes of the iterated test in section 5.2 of the RFC. */
  private boolean works() {
    byte[] product = multiply(basePoint(), basePoint());
    return product != null && ByteBuffer.wrap(product).getLong() == 0x422c8e7a6227d7bcL;
  }
}
