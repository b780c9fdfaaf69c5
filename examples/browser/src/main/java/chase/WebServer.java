package chase;

import chase.Rules.Move;
import dev.netcode.server.GameServer;
import dev.netcode.udp.UdpServer;
import dev.netcode.webtransport.WebTransportServer;
import java.io.IOException;

/** The tutorial's server, for browsers as well as desktops. Its argument is the page's port. */
public final class WebServer {
  public static void main(String[] args) throws IOException {
    WebTransportServer transport =
        WebTransportServer.builder(7779).alongside(UdpServer.bind(7777)).bind();
    GameServer<Move> server = Server.builder().build(transport);
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    int pagePort = args.length == 0 ? 8080 : Integer.parseInt(args[0]);
    try (Site site = new Site(pagePort, transport.port(), transport::pin)) {
      System.out.println("Open " + site.url() + " in a browser. Desktops join on port 7777.");
      server.run();
    }
  }

  private WebServer() {}
}
