package dev.netcode.udp;

import dev.netcode.game.Game;
import dev.netcode.udp.io.DiscoverySocket;
import dev.netcode.udp.protocol.Announcement;
import dev.netcode.udp.protocol.DiscoveryFormat;
import dev.netcode.udp.protocol.DiscoveryHost;
import java.net.InetSocketAddress;
import java.security.SecureRandom;

/**
 * Shows a hosted game to every {@link LanBrowser} on the machine's IPv4 subnets, until it is
 * closed. It gives the server's invite to anyone there who asks, so on a shared network, such as a
 * hotel's, strangers can join. Let the player choose whether to announce.
 *
 * <p>It answers on UDP port 27717, which the hosts on one machine share, from a daemon thread of
 * its own. Any thread may call it.
 */
public final class LanAnnouncer implements AutoCloseable {
  private volatile Announcement announcement;
  final DiscoverySocket socket;

  LanAnnouncer(Game<?> game, UdpServer server, String name, InetSocketAddress local) {
    InetSocketAddress bound = server.address();
    announcement =
        new Announcement(
            new SecureRandom().nextLong(),
            bound.getAddress().isAnyLocalAddress() ? bound.getPort() : 0,
            0,
            name,
            game.version(),
            server.invite().toString());
    socket =
        new DiscoverySocket(
            local,
            sink -> new DiscoveryHost(game.name(), () -> announcement, sink, System.nanoTime()));
  }

  /**
   * Starts to announce a server, with no players yet. Closing the server does not end this.
   *
   * @param name what the list shows. Control and direction-changing characters are left out, and it
   *     is cut to 64 bytes of UTF-8.
   * @throws IllegalStateException if the server takes no {@linkplain UdpServer.Builder#invites
   *     invites}
   * @throws java.io.UncheckedIOException if another program holds the port
   */
  public static LanAnnouncer start(Game<?> game, UdpServer server, String name) {
    return new LanAnnouncer(game, server, name, new InetSocketAddress(DiscoveryFormat.PORT));
  }

  /**
   * Sets the number of players that lists show. It is cheap enough to call in every tick.
   *
   * @throws IllegalArgumentException unless it is between 0 and 65,535
   */
  public void setPlayers(int players) {
    Announcement current = announcement;
    if (current.players() != players) {
      announcement = current.withPlayers(players);
    }
  }

  /** Stops answering, so that the game leaves every list within 2 s. Its invite stays valid. */
  @Override
  public void close() {
    socket.close();
  }
}
