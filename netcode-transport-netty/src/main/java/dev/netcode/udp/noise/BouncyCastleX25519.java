package dev.netcode.udp.noise;

import org.jspecify.annotations.Nullable;

/**
 * The only class that refers to Bouncy Castle, so that the others load without it. It calls the
 * arithmetic directly: no provider is installed, and a shrinker keeps only a few classes.
 */
final class BouncyCastleX25519 extends X25519 {
  @Override
  byte @Nullable [] multiply(byte[] secret, byte[] point) {
    byte[] product = new byte[DhKey.BYTES];
    return org.bouncycastle.math.ec.rfc7748.X25519.calculateAgreement(
            secret, 0, point, 0, product, 0)
        ? product
        : null;
  }
}
