package dev.netcode.udp;

import dev.netcode.game.Game;
import dev.netcode.udp.io.DiscoverySocket;
import dev.netcode.udp.protocol.Announcement;
import dev.netcode.udp.protocol.DatagramSink;
import dev.netcode.udp.protocol.DiscoveryClient;
import dev.netcode.udp.protocol.DiscoveryClient.Found;
import dev.netcode.udp.protocol.DiscoveryFormat;
import dev.netcode.udp.protocol.InviteContent;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lists the games that a {@link LanAnnouncer} shows on the local network. A game appears and
 * disappears within 2 s, on every IPv4 subnet of the machine, including one that it joins later.
 * Point-to-point links, which most VPNs are, are left out.
 *
 * <p>It broadcasts four times a second from a daemon thread of its own, so close it when the player
 * leaves the list. Any thread may call it.
 */
public final class LanBrowser implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LanBrowser.class);

  private final DiscoverySocket socket;
  private volatile List<LanGame> games = List.of();

  /** Tests use the last parameter to turn each broadcast into a datagram on loopback. */
  LanBrowser(Game<?> game, InetSocketAddress local, UnaryOperator<DatagramSink> route) {
    long token = new SecureRandom().nextLong();
    socket =
        new DiscoverySocket(
            local,
            sink ->
                new DiscoveryClient(
                    game.name(),
                    token,
                    DiscoveryFormat.PORT,
                    route.apply(sink),
                    found -> games = gamesOf(found),
                    System.nanoTime()));
  }

  /**
   * Starts to look for hosts whose game has the same name as this one.
   *
   * @throws java.io.UncheckedIOException if no socket can be opened
   */
  public static LanBrowser start(Game<?> game) {
    return new LanBrowser(game, new InetSocketAddress(0), UnaryOperator.identity());
  }

  /**
   * Returns the games in the order in which they were found: at most 64, and 16 from one address.
   * The list is immutable. The call never blocks, so a menu can make it in every frame.
   */
  public List<LanGame> games() {
    return games;
  }

  /** Stops looking, and empties the list. */
  @Override
  public void close() {
    socket.close();
    games = List.of();
  }

  static List<LanGame> gamesOf(List<Found> hosts) {
    List<LanGame> games = new ArrayList<>();
    for (Found host : hosts) {
      Announcement said = host.announcement();
      try {
        games.add(new LanGame(said.name(), said.version(), said.players(), inviteOf(host)));
      } catch (IllegalArgumentException unreadable) {
        LOG.debug("The game at {} is not listed: {}", host.address(), unreadable.getMessage());
      }
    }
    return List.copyOf(games);
  }

  /** An invite lacks the addresses that its host got later, and those that it had no room for. */
  private static Invite inviteOf(Found host) {
    Invite invite = Invite.parse(host.announcement().invite());
    InviteContent content = invite.content;
    var source = new InetSocketAddress(host.address(), host.announcement().port());
    if (source.getPort() == 0 || content.addresses().contains(source)) {
      return invite;
    }
    List<InetSocketAddress> addresses = new ArrayList<>(content.addresses());
    addresses.add(0, source);
    return new Invite(
        new InviteContent(
            content.pin(),
            content.room(),
            content.password(),
            content.relay(),
            addresses.subList(0, Math.min(addresses.size(), InviteContent.MAX_ADDRESSES))));
  }
}
