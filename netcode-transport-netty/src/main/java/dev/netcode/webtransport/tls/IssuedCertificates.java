package dev.netcode.webtransport.tls;

import io.netty.handler.codec.quic.QuicSslContext;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A certificate that browsers trust by its issuer. The files are read again from time to time, so
 * that a renewal needs no restart.
 */
public final class IssuedCertificates implements Certificates {
  private static final Logger LOG = LoggerFactory.getLogger("dev.netcode.webtransport");
  private static final Duration RELOAD_INTERVAL = Duration.ofMinutes(10);

  private final PemFiles files;
  private final InstantSource clock;
  private QuicSslContext context;
  private Instant lastRead;

  public IssuedCertificates(PemFiles files, InstantSource clock) {
    this.files = files;
    this.clock = clock;
    lastRead = clock.instant();
    context = files.load(lastRead);
  }

  @Override
  public synchronized QuicSslContext context() {
    Instant now = clock.instant();
    if (Duration.between(lastRead, now).abs().compareTo(RELOAD_INTERVAL) >= 0) {
      lastRead = now;
      try {
        context = files.load(now);
      } catch (IllegalArgumentException | UncheckedIOException unusable) {
        LOG.warn("The server keeps the certificate that it has. {}", unusable.getMessage());
      }
    }
    return context;
  }

  @Override
  public String pin() {
    return "";
  }
}
