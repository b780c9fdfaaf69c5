package dev.netcode.testkit.transport;

import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.UdpProxy;
import dev.netcode.transport.ClientTransport;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;

/** Real sockets on loopback, with a proxy between them that can cut the link. */
class UdpConformanceTest extends TransportConformance<UdpServer> {
  private static final Duration TIMEOUT = Duration.ofSeconds(1);

  private InetSocketAddress serverAddress;
  @AutoClose private UdpProxy proxy;

  UdpServer.Builder configure(UdpServer.Builder builder) {
    return builder;
  }

  @Override
  protected UdpServer openServer() throws IOException {
    InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    UdpServer server =
        configure(UdpServer.builder(anyPort)).timeout(TIMEOUT).resumeGrace(TIMEOUT).bind();
    serverAddress = server.address();
    proxy = UdpProxy.to(serverAddress).start();
    return server;
  }

  @Override
  protected ClientTransport connect(UdpServer server, byte[] credential) {
    return UdpClient.builder(proxy.address())
        .pin(server.fingerprint())
        .credential(credential)
        .timeout(TIMEOUT)
        .resumeGrace(TIMEOUT)
        .connect();
  }

  @Override
  protected void setLinkCut(boolean cut) {
    proxy.setRoute(Route.PERFECT.withLoss(cut ? 1 : 0));
  }

  /** A new proxy on the same port reaches the server from a new socket. */
  @Override
  protected void changeClientAddress() throws IOException {
    proxy.close();
    proxy = UdpProxy.to(serverAddress).listen(proxy.address()).start();
  }
}
