package dev.netcode.webtransport.tls;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CertificatesTest {
  private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  @TempDir private Path folder;
  private Instant now = START;

  @Test
  void aPinNamesThisWeeksCertificateAndTheNext() {
    Certificates certificates = new SelfSignedCertificates(() -> now);
    List<String> first = hashes(certificates);
    now = START.plus(ofDays(7)).minusSeconds(1);
    assertThat(hashes(certificates)).isEqualTo(first).hasSize(2).doesNotHaveDuplicates();

    now = START.plus(ofDays(7));
    assertThat(hashes(certificates)).startsWith(first.get(1)).doesNotContain(first.get(0));
  }

  @Test
  void aClockThatJumpsGetsNewCertificates() {
    Certificates certificates = new SelfSignedCertificates(() -> now);
    for (int days : new int[] {14, 10}) {
      List<String> before = hashes(certificates);
      now = START.plus(ofDays(days));
      assertThat(hashes(certificates)).doesNotContainAnyElementsOf(before);
    }
  }

  @Test
  void renewedFilesAreReadAndDamagedOnesAreNot() throws Exception {
    X509Bundle old = issue(new CertificateBuilder().ecp256());
    X509Bundle renewed = issue(new CertificateBuilder().rsa2048());
    Certificates certificates = load(old.getCertificatePEM(), old.getPrivateKeyPEM());
    QuicSslContext first = certificates.context();
    assertThat(certificates.pin()).isEmpty();

    Files.writeString(folder.resolve("chain.pem"), renewed.getCertificatePEM());
    now = now.plus(ofMinutes(10));
    assertThat(certificates.context()).as("with half of a renewal").isSameAs(first);

    Files.writeString(folder.resolve("key.pem"), renewed.getPrivateKeyPEM());
    assertThat(certificates.context()).as("before the next reading").isSameAs(first);
    now = now.plus(ofMinutes(10));
    assertThat(certificates.context()).isNotSameAs(first);
  }

  @Test
  void mistakesInTheFilesAreNamed() throws Exception {
    X509Bundle bundle = issue(new CertificateBuilder().ecp256());
    String chain = bundle.getCertificatePEM();
    String key = bundle.getPrivateKeyPEM();
    String otherKey = issue(new CertificateBuilder().ecp256()).getPrivateKeyPEM();
    X509Bundle edwards =
        issue(new CertificateBuilder().algorithm(CertificateBuilder.Algorithm.ed25519));

    assertRefused(key, chain, "chain.pem has no BEGIN CERTIFICATE");
    assertRefused(chain.replaceFirst("\nMII", "\nAAA"), key, "chain.pem is damaged");
    assertRefused(chain, key.replace("PRIVATE", "EC PRIVATE"), "openssl pkcs8");
    assertRefused(chain, otherKey, "key.pem does not hold the key");
    assertRefused(chain, key.replaceFirst("\nM", "\nA"), "key.pem does not hold the key");
    assertRefused(edwards.getCertificatePEM(), edwards.getPrivateKeyPEM(), "EC or RSA");
    now = START.plus(ofDays(91));
    assertRefused(chain, key, "until 2030-04-01");
    Path absent = folder.resolve("absent.pem");
    assertThatThrownBy(() -> new PemFiles(absent, absent).load(now))
        .hasMessageContaining("Cannot read " + absent);
  }

  private void assertRefused(String chain, String key, String message) {
    assertThatThrownBy(() -> load(chain, key))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  private Certificates load(String chain, String key) throws Exception {
    return new IssuedCertificates(
        new PemFiles(
            Files.writeString(folder.resolve("chain.pem"), chain),
            Files.writeString(folder.resolve("key.pem"), key)),
        () -> now);
  }

  private static X509Bundle issue(CertificateBuilder builder) throws Exception {
    return builder
        .subject("CN=game.example")
        .notBefore(START)
        .notAfter(START.plus(ofDays(90)))
        .setIsCertificateAuthority(true)
        .buildSelfSigned();
  }

  private static List<String> hashes(Certificates certificates) {
    return List.of(certificates.pin().split(","));
  }
}
