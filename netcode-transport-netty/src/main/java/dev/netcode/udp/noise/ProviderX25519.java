package dev.netcode.udp.noise;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Provider;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import javax.crypto.KeyAgreement;
import org.jspecify.annotations.Nullable;

/**
 * X25519 from a security provider. Keys go in the encodings of RFC 8410, because Conscrypt refuses
 * the JDK's XEC key specs and Android API 26 lacks them.
 */
final class ProviderX25519 extends X25519 {
  // The DER before a key's 32 bytes, with the algorithm's identifier 1.3.101.110.
  private static final byte[] PKCS8_PREFIX = {
    0x30, 0x2e, 0x02, 0x01, 0x00, 0x30, 0x05, 0x06, 0x03, 0x2b, 0x65, 0x6e, 0x04, 0x22, 0x04, 0x20
  };
  private static final byte[] X509_PREFIX = {
    0x30, 0x2a, 0x30, 0x05, 0x06, 0x03, 0x2b, 0x65, 0x6e, 0x03, 0x21, 0x00
  };

  private final Provider provider;

  ProviderX25519(Provider provider) {
    this.provider = provider;
  }

  @Override
  byte @Nullable [] multiply(byte[] secret, byte[] point) {
    byte[] encodedPoint = encode(X509_PREFIX, point);
    // RFC 7748 ignores the top bit, and a provider may leave that to its caller.
    encodedPoint[encodedPoint.length - 1] &= 0x7f;
    try {
      KeyFactory keys = KeyFactory.getInstance("XDH", provider);
      KeyAgreement agreement = KeyAgreement.getInstance("XDH", provider);
      agreement.init(keys.generatePrivate(new PKCS8EncodedKeySpec(encode(PKCS8_PREFIX, secret))));
      agreement.doPhase(keys.generatePublic(new X509EncodedKeySpec(encodedPoint)), true);
      return agreement.generateSecret();
    } catch (GeneralSecurityException | RuntimeException refused) {
      // Bouncy Castle's provider refuses a point of small order with an unchecked exception.
      return null;
    }
  }

  private static byte[] encode(byte[] prefix, byte[] key) {
    return ByteBuffer.allocate(prefix.length + DhKey.BYTES).put(prefix).put(key).array();
  }
}
