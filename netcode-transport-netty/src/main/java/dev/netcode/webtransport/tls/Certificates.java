package dev.netcode.webtransport.tls;

import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;

/**
 * Supplies the certificate for each new connection. An open connection keeps the one that it began
 * with. Any thread may call this.
 */
public interface Certificates {
  /** Returns the TLS set-up for a connection that starts now. */
  QuicSslContext context();

  /** Returns what a page that is loaded now must pin, or nothing if browsers trust the issuer. */
  String pin();

  static QuicSslContext newContext(PrivateKey key, X509Certificate... chain) {
    return QuicSslContextBuilder.forServer(key, null, chain)
        .applicationProtocols(Http3.supportedApplicationProtocols())
        .earlyData(false)
        .build();
  }
}
