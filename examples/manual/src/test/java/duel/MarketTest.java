package duel;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MarketTest {
  @Test
  void bothTheFamilysHookAndTheCasesHookRun() {
    List<String> log = new ArrayList<>();
    try (Match<Market.Idle> match = Match.start(Market.server(log::add), 1)) {
      match.join(Route.LAN).game().send(new Market.Buy(3));
      match.run(ofSeconds(1));
    }
    assertThat(log).containsExactly("asked for Buy[item=3]", "bought item 3");
  }

  @Test
  void stallsThatAFloatCannotTellApartAreFoundByDistance() {
    try (Match<Market.Idle> match = Match.start(Market.server(line -> {}), 1)) {
      ServerEntity<Market.Stall> near =
          match.world().spawn(new Market.Stall(new Market.Place(1e9 + 19.9, 0, 0)));
      match.world().spawn(new Market.Stall(new Market.Place(1e9 + 20.1, 0, 0)));
      assertThat(Market.stallsAround(match.world(), new Market.Place(1e9, 0, 0)))
          .containsExactly(near);
    }
  }
}
