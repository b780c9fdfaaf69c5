package dev.netcode.udp.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.security.Provider;
import java.security.Security;
import java.util.HexFormat;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.conscrypt.Conscrypt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class X25519Test {
  /** The second vector in section 5.2 of RFC 7748, whose point has its top bit set. */
  private static final byte[] SECRET =
      hex("4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d");

  private static final byte[] POINT =
      hex("e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493");
  private static final byte[] PRODUCT =
      hex("95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957");

  @ParameterizedTest
  @ValueSource(strings = {"SunEC", "Conscrypt", "BC", "none"})
  void everySourceGivesTheSameAnswers(String source) {
    X25519 curve = source.equals("none") ? X25519.find() : X25519.find(provider(source));

    assertThat(curve)
        .isInstanceOf(source.equals("none") ? BouncyCastleX25519.class : ProviderX25519.class);
    assertThat(curve.multiply(SECRET, POINT)).isEqualTo(PRODUCT);
    // The base point plus the field's prime.
    assertThat(curve.multiply(SECRET, hex("f6" + "ff".repeat(30) + "7f")))
        .isEqualTo(curve.multiply(SECRET, X25519.basePoint()));
    assertThat(curve.multiply(SECRET, new byte[DhKey.BYTES])).isNull();
    assertThat(curve.multiply(SECRET, hex("01" + "00".repeat(31)))).isNull();
  }

  @Test
  void aProviderWithoutItIsPassedOver() {
    assertThat(X25519.find(provider("SUN"), provider("SunEC"))).isInstanceOf(ProviderX25519.class);
  }

  private static Provider provider(String name) {
    if (name.equals("Conscrypt")) {
      assumeTrue(Conscrypt.isAvailable(), "Conscrypt has no native library for this machine");
      return Conscrypt.newProvider();
    }
    return name.equals("BC") ? new BouncyCastleProvider() : Security.getProvider(name);
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }
}
