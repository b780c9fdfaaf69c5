package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.transport.Disconnect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GameVersionTest {
  private static final String FIX = "Update the game, or join a server of your version.";

  @ParameterizedTest
  @CsvSource({"1.2, 1.3", "'', 1.3", "1.2, ''", "2 beta+7, 12345678901234567890123456789012"})
  void aClientOfAnotherVersionIsRefusedAndLearnsBoth(String client, String server) {
    Disconnect why = refusal(game(client), game(server));
    assertThat(why.reason()).isEqualTo(Disconnect.Reason.MISMATCH);
    assertThat(why.versions()).isEqualTo(new Disconnect.Versions(client, server));
    assertThat(why.detail()).contains(client, server).endsWith(FIX);
  }

  @Test
  void aClientOfTheSameVersionJoins() {
    assertThat(refusal(game("1.2"), game("1.2"))).isNull();
  }

  @Test
  void changedRecordsGiveWayToTheVersionsAndOtherwiseNameAFixForAPlayer() {
    Game<Move> newer = Range.game(builder -> builder.version("2").showPlayer(Hero.class));
    assertThat(refusal(game("1"), newer).versions()).isEqualTo(new Disconnect.Versions("1", "2"));
    Disconnect why = refusal(game("2"), newer);
    assertThat(why.versions()).isNull();
    assertThat(why.detail()).startsWith(FIX).contains("Hero shows its player");
  }

  @Test
  void anotherGameIsNotTakenForAnotherVersion() {
    Disconnect why =
        refusal(
            Game.builder("chess", Move.class).entity(Hero.class).version("1").build(), game("2"));
    assertThat(why.versions()).isNull();
    assertThat(why.detail()).startsWith("The server runs another game.").contains("chess", "range");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1\"2", "1\n2", "<b>", "123456789012345678901234567890123"})
  void aVersionThatIsNotShortPlainTextIsRefused(String version) {
    assertThatThrownBy(() -> Game.builder("range", Move.class).version(version))
        .hasMessageContaining("Use 1 to 32 ASCII letters");
  }

  private static Game<Move> game(String version) {
    return Range.game(builder -> version.isEmpty() ? builder : builder.version(version));
  }

  private static Disconnect refusal(Game<Move> clientGame, Game<Move> serverGame) {
    try (Match<Move> match = Match.start(Range.server(serverGame), 1)) {
      GameClient<Move> client = match.join(GameClient.builder(clientGame), lag(50)).game();
      match.run(ofMillis(500));
      return client.disconnect();
    }
  }
}
