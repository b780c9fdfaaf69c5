package duel;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchHost;
import dev.netcode.testkit.network.Route;
import dev.netcode.transport.Disconnect.Reason;
import duel.Duel.Move;
import org.junit.jupiter.api.Test;

class ManyDuelsTest {
  @Test
  void onlyDuelsOpen() {
    try (MatchHost host = MatchHost.start(ManyDuels.duelsOnly(), 7)) {
      Match<Move> duel = host.match("duel-1", Duel.GAME);
      duel.join(Route.LTE);
      duel.join(Route.WIFI.withLoss(0.05));
      MatchClient<Move> lost = host.match("picnic", Duel.GAME).join(Route.LAN);
      host.run(ofSeconds(3));

      duel.drain();
      assertThat(duel.world().players()).hasSize(2);
      assertThat(lost.game().disconnect().reason()).isEqualTo(Reason.REFUSED);
    }
  }

  @Test
  void aMatchIsCalledOff() {
    try (MatchHost host = MatchHost.start(ManyDuels.duelsOnly(), 7)) {
      MatchClient<Move> player = host.match("duel-1", Duel.GAME).join(Route.LAN);
      ManyDuels.openFinal(host.gameHost());
      host.run(ofSeconds(1));
      assertThat(ManyDuels.describe(host.gameHost())).isEqualTo("1 players in 2 matches");

      ManyDuels.callOff(host.gameHost().find("duel-1"));
      host.run(ofSeconds(1));
      assertThat(player.game().disconnect().reason()).isEqualTo(Reason.KICKED);
    }
  }
}
