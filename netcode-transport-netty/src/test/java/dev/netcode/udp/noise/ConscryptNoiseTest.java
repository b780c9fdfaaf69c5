package dev.netcode.udp.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.security.Security;
import javax.crypto.Cipher;
import org.conscrypt.Conscrypt;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs the handshake's tests with the AES-GCM, SHA-256 and HMAC of Android's provider. */
class ConscryptNoiseTest extends NoiseTest {
  @BeforeAll
  static void preferConscrypt() {
    assumeTrue(Conscrypt.isAvailable(), "Conscrypt has no native library for this machine");
    X25519.installed(); // The choice lasts, and later tests must not inherit Conscrypt.
    Security.insertProviderAt(Conscrypt.newProvider(), 1);
  }

  @AfterAll
  static void removeConscrypt() {
    Security.removeProvider("Conscrypt");
  }

  @Test
  void conscryptIsWhatRuns() throws Exception {
    assertThat(Hashes.hmac(new byte[32]).getProvider().getName()).isEqualTo("Conscrypt");
    assertThat(Cipher.getInstance("AES/GCM/NoPadding").getProvider().getName())
        .isEqualTo("Conscrypt");
  }
}
