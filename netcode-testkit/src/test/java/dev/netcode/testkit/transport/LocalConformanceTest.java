package dev.netcode.testkit.transport;

import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.LocalServer;
import java.time.Duration;

class LocalConformanceTest extends TransportConformance<LocalServer> {
  private long nowNanos;

  @Override
  protected LocalServer openServer() {
    return LocalServer.offline(() -> nowNanos);
  }

  @Override
  protected ClientTransport connect(LocalServer server, byte[] credential) {
    return server.connect(credential);
  }

  @Override
  protected void letTimePass(Duration duration) {
    nowNanos += duration.toNanos();
  }
}
