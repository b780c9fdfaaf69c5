package dev.netcode.testkit.host;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.server.GameHost;
import dev.netcode.server.GameServer;
import dev.netcode.server.HostedMatch;
import dev.netcode.server.Player;
import dev.netcode.testkit.host.GameHostTest.Move;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.VirtualNetwork;
import dev.netcode.udp.Tickets;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Tickets that name a match, on a host and on a single server. */
class MatchTicketTest {
  private static final String KEY = "ab".repeat(32);

  private final VirtualNetwork network = new VirtualNetwork(1);
  private final Tickets tickets = Tickets.withSecret(new byte[32]);
  private Runnable update;

  @Test
  void aHostTakesATicketForItsOwnMatchOnly() {
    GameHost host =
        GameHost.builder()
            .onDemand(match -> GameHostTest.server())
            .admission(tickets.admission(KEY))
            .build(network.server());
    update = host::update;

    assertThat(join(tickets.issue(KEY, "ann", "red"), "").disconnect()).isNull();
    assertThat(join(tickets.issue(KEY, "bob", "red"), "RED").disconnect()).isNull();
    assertThat(join(tickets.issue(KEY, "cy", "red"), "blue").disconnect().detail())
        .contains("another match");
    assertThat(host.matches()).extracting(HostedMatch::name).containsExactly("red");
    assertThat(host.find("red").server().world().players())
        .extracting(Player::identity)
        .containsExactly("ann", "bob");
  }

  @Test
  void aMatchsOwnAdmissionRefusesAnotherMatchsTicket() {
    GameHost host = GameHost.builder().build(network.server());
    host.open("red", GameHostTest.server().admission(tickets.admission(KEY)));
    update = host::update;

    assertThat(join(tickets.issue(KEY, "ann", "red"), "red").disconnect()).isNull();
    assertThat(join(tickets.issue(KEY, "bob", "blue"), "red").disconnect().detail())
        .contains("another match");
  }

  @Test
  void aSingleServerRefusesATicketForAMatch() {
    GameServer<Move> server =
        GameHostTest.server().admission(tickets.admission(KEY)).build(network.server());
    update = server::update;

    assertThat(join(tickets.issue(KEY, "ann", "red"), "").disconnect().detail())
        .contains("another match");
    join(tickets.issue(KEY, "bob"), "");
    assertThat(server.world().players()).extracting(Player::identity).containsExactly("bob");
  }

  private GameClient<Move> join(String ticket, String match) {
    GameClientBuilder<Move> builder = GameClient.builder(GameHostTest.GAME);
    GameClient<Move> client =
        (match.isEmpty() ? builder : builder.match(match))
            .build(network.connect(Route.PERFECT, ticket.getBytes(US_ASCII)));
    for (int step = 0; step < 50; step++) {
      network.advance(Duration.ofMillis(8));
      update.run();
      client.update(new Move(0));
    }
    return client;
  }
}
