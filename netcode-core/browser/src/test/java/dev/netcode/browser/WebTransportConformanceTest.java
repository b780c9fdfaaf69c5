package dev.netcode.browser;

import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.UdpProxy;
import dev.netcode.testkit.transport.TransportConformance;
import dev.netcode.transport.ClientTransport;
import dev.netcode.webtransport.WebTransportServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The real server and the page's own client over QUIC on loopback, through a proxy. */
class WebTransportConformanceTest extends TransportConformance<WebTransportServer> {
  private InetSocketAddress serverAddress;
  private Duration joinTimeout = Duration.ofSeconds(30);
  private Duration resumeGrace = Duration.ofSeconds(30);
  @AutoClose private UdpProxy proxy;

  @RegisterExtension
  final BeforeEachCallback shortenTheWaitForTimeouts =
      context -> {
        if (context.getRequiredTestMethod().getName().equals("aLastingOutageTimesOut")) {
          resumeGrace = Duration.ZERO;
        }
      };

  @Override
  protected WebTransportServer openServer() throws IOException {
    WebTransportServer server =
        WebTransportServer.builder(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .timeout(Duration.ofSeconds(1))
            .resumeGrace(resumeGrace)
            .bind();
    serverAddress = server.address();
    proxy = UdpProxy.to(serverAddress).start();
    return server;
  }

  @Override
  protected ClientTransport connect(WebTransportServer server, byte[] credential) {
    return new QuicBrowser(proxy.address(), server.pin()).connect(credential, joinTimeout);
  }

  @Override
  protected void setLinkCut(boolean cut) {
    joinTimeout = Duration.ofSeconds(1);
    proxy.setRoute(Route.PERFECT.withLoss(cut ? 1 : 0));
  }

  /** A new proxy on the same port reaches the server from a new socket. */
  @Override
  protected void changeClientAddress() throws IOException {
    proxy.close();
    proxy = UdpProxy.to(serverAddress).listen(proxy.address()).start();
  }
}
