package dev.netcode.webtransport.tls;

import dev.netcode.udp.protocol.Fingerprints;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/**
 * Makes and renews certificates that a browser accepts by their hash. Those must use P-256 and last
 * at most 14 days. Each one is in use for a week, and its successor is made a week ahead. The pin
 * names both, so it lasts at least a week from when a page gets it.
 */
public final class SelfSignedCertificates implements Certificates {
  private static final Duration TURN = Duration.ofDays(7);

  /** A certificate is valid this long before and after its turn, for browsers with wrong clocks. */
  private static final Duration MARGIN = Duration.ofDays(3);

  private final InstantSource clock;
  private Turn current;
  private Turn next;

  private record Turn(Instant start, QuicSslContext context, String hash) {
    Instant end() {
      return start.plus(TURN);
    }
  }

  public SelfSignedCertificates(InstantSource clock) {
    this.clock = clock;
    current = newTurn(clock.instant());
    next = newTurn(current.end());
  }

  @Override
  public synchronized QuicSslContext context() {
    renewIfDue();
    return current.context();
  }

  @Override
  public synchronized String pin() {
    renewIfDue();
    return current.hash() + "," + next.hash();
  }

  private void renewIfDue() {
    Instant now = clock.instant();
    boolean clockWentBack = now.isBefore(current.start().minus(MARGIN));
    if (clockWentBack || !now.isBefore(current.end())) {
      current = !clockWentBack && now.isBefore(next.end()) ? next : newTurn(now);
      next = newTurn(current.end());
    }
  }

  private static Turn newTurn(Instant start) {
    try {
      X509Bundle bundle =
          new CertificateBuilder()
              .subject("CN=netcode")
              .ecp256()
              .notBefore(start.minus(MARGIN))
              .notAfter(start.plus(TURN).plus(MARGIN))
              // The builder lets only an authority sign its own certificate.
              .setIsCertificateAuthority(true)
              .buildSelfSigned();
      return new Turn(
          start,
          Certificates.newContext(bundle.getKeyPair().getPrivate(), bundle.getCertificate()),
          Fingerprints.of(bundle.getCertificate().getEncoded()));
    } catch (Exception failure) {
      throw new IllegalStateException("Cannot make a P-256 certificate: " + failure, failure);
    }
  }
}
