package dev.netcode.udp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.game.Game;
import dev.netcode.udp.protocol.Announcement;
import dev.netcode.udp.protocol.DiscoveryClient.Found;
import dev.netcode.udp.protocol.InviteContent;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests the public side of LAN discovery. Nothing here broadcasts or leaves loopback. */
class LanTest {
  private static final Game<Keys> GAME = Game.builder("lan", Keys.class).version("1.2").build();

  @Test
  void aBrowserListsWhatAnAnnouncerSays() throws InterruptedException {
    var local = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    try (UdpServer server = UdpServer.builder(local).invites().bind();
        LanAnnouncer announcer = new LanAnnouncer(GAME, server, "Ada's\n game", local)) {
      var host = new InetSocketAddress(local.getAddress(), announcer.socket.port());
      try (LanBrowser browser =
          new LanBrowser(
              GAME, local, sink -> (bytes, length, to) -> sink.send(bytes, length, host))) {
        for (int players : new int[] {0, 3}) {
          announcer.setPlayers(players);
          var expected = List.of(new LanGame("Ada's game", "1.2", players, server.invite()));
          for (int i = 0; i < 1000 && !browser.games().equals(expected); i++) {
            Thread.sleep(10);
          }
          assertThat(browser.games()).isEqualTo(expected);
        }
      }
    }
  }

  @Test
  void aListedInviteGainsTheAddressThatAnsweredAndADamagedOneIsLeftOut() {
    var full = Stream.of(1, 2, 3, 4).map(LanTest::address).toList();
    String invite = new Invite(new InviteContent("ab".repeat(16), 1, 2, null, full)).toString();

    List<LanGame> games =
        LanBrowser.gamesOf(
            Stream.of(invite.substring(0, 40), invite)
                .map(text -> new Announcement(1, 7777, 0, "", "", text))
                .map(said -> new Found(said, address(9).getAddress()))
                .toList());

    assertThat(games).hasSize(1);
    assertThat(games.get(0).invite().content.addresses())
        .containsExactly(address(9), address(1), address(2), address(3));
    assertThat(games.toString()).doesNotContain("join1");
  }

  private static InetSocketAddress address(int last) {
    return new InetSocketAddress(
        NetUtil.createInetAddressFromIpAddressString("192.0.2." + last), 7777);
  }

  public record Keys(boolean jump) {}
}
