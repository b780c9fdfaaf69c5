package recipes;

import static dev.netcode.testkit.MatchAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import dev.netcode.transport.Admission;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import recipes.Levels.Chest;
import recipes.Lobby.SetReady;
import recipes.Pausing.SetPaused;
import recipes.Rejoining.Briefing;
import recipes.Saving.Door;
import recipes.Saving.DoorKey;
import recipes.Shop.Buy;
import recipes.Shop.Item;
import recipes.Shop.Reply;
import recipes.Shop.Sell;
import recipes.Shop.Trader;
import recipes.Teams.Plan;
import recipes.Teams.Soldier;
import recipes.Teams.Team;
import recipes.Walking.Hero;
import recipes.Walking.Move;

class RecipesTest {
  private static final Move RIGHT = new Move(new Vec2(1, 0));
  private static final Admission BY_NAME =
      credential -> completedFuture(new Admission.Accept(new String(credential, UTF_8)));

  @Test
  void theMatchStartsWhenTheLastGuestIsReadyAndThenTakesNobodyElse() {
    try (Match<Move> match = Match.start(Lobby.server(), 1)) {
      GameClient<Move> first = match.join(Route.LAN).game();
      GameClient<Move> second = match.join(Route.LTE).game();
      match.run(ofSeconds(1));
      first.send(new SetReady(true));
      match.run(ofSeconds(1));
      assertThat(Lobby.lines(second))
          .containsExactly("Player 1 ready: true", "Player 2 ready: false");
      assertThat(second.entities(Hero.class)).isEmpty();

      second.send(new SetReady(true));
      match.run(ofSeconds(1));
      GameClient<Move> late = match.join(Route.LAN).game();
      match.run(ofSeconds(1));
      assertThat(Lobby.lines(second)).isEmpty();
      assertThat(second.entities(Hero.class)).hasSize(2);
      assertThat(late.disconnect()).isNotNull();
    }
  }

  @Test
  void aShopRefusesWhatAPlayerCannotPayForOrDoesNotHave() {
    List<Reply> replies = new ArrayList<>();
    try (Match<Move> match = Match.start(Shop.server(), 1)) {
      GameClient<Move> client =
          match
              .join(GameClient.builder(Shop.GAME).onMessage(Reply.class, replies::add), Route.LTE)
              .game();
      match.run(ofSeconds(1));
      client.send(new Buy(1, Item.SWORD));
      client.send(new Buy(2, Item.SWORD));
      client.send(new Sell(3, Item.POTION));
      client.send(new Sell(4, Item.SWORD));
      client.send(new Buy(5, Item.POTION));
      match.run(ofSeconds(1));

      assertThat(replies)
          .containsExactly(
              new Reply(1, true),
              new Reply(2, false),
              new Reply(3, false),
              new Reply(4, true),
              new Reply(5, true));
      assertThat(client.controlled(Trader.class).simulated())
          .isEqualTo(new Trader(90, Map.of(Item.POTION, 1)));
    }
  }

  @Test
  void aSavedKeyStillNamesItsDoorAndNoIdIsUsedTwice(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("save.json");
    Door door = new Door(new Vec2(4, 2), true);
    EntityId lastId;
    try (Match<Move> match = Match.start(GameServer.builder(Saving.GAME), 1)) {
      match.world().spawn(new Hero(Vec2.ZERO));
      Saving.save(match.world(), file);
      match.world().spawn(new DoorKey(Vec2.ZERO, match.world().spawn(door).id()));
      lastId = match.world().spawn(new Hero(Vec2.ZERO)).id();
      Saving.save(match.world(), file);
    }
    try (Match<Move> match = Match.start(Saving.load(file), 2)) {
      GameClient<Move> client = match.join(Route.LTE).game();
      match.run(ofSeconds(2));

      DoorKey key = client.entities(DoorKey.class).get(0).rendered();
      assertThat(client.find(key.door(), Door.class).rendered()).isEqualTo(door);
      assertThat(client.controlled(Hero.class).id().value()).isGreaterThan(lastId.value());
    }
  }

  @Test
  void aChangeOfLevelReachesThoseWhoPlayAndThoseWhoJoinLater() {
    List<String> loaded = new ArrayList<>();
    List<String> loadedLate = new ArrayList<>();
    try (Match<Move> match = Match.start(Levels.server(), 1)) {
      MatchClient<Move> early = match.join(Levels.client(loaded::add), Route.LTE).hold(RIGHT);
      match.run(ofSeconds(2));
      early.hold(new Move(Vec2.ZERO));
      match.run(ofSeconds(1));
      Levels.enter(match.world(), "tower", List.of(new Vec2(7, 7)));
      match.join(Levels.client(loadedLate::add), Route.LTE);
      match.run(ofSeconds(2));

      assertThat(loaded).containsExactly("cellar", "tower");
      assertThat(loadedLate).containsExactly("tower");
      assertThat(early.game().entities(Chest.class))
          .extracting(EntityView::rendered)
          .containsExactly(new Chest(new Vec2(7, 7)));
      assertThat(positionOf(early)).isEqualTo(Vec2.ZERO);
    }
  }

  @Test
  void aPlanIsSeenOnlyByItsTeamEvenAfterAChangeOfSides() {
    try (Match<Move> match = Match.start(Teams.server(), 1)) {
      MatchClient<Move> red = match.join(Route.LAN);
      MatchClient<Move> blue = match.join(Route.LTE);
      match.run(ofSeconds(2));
      assertThat(plansOf(red)).containsExactly(Team.RED);
      assertThat(plansOf(blue)).containsExactly(Team.BLUE);

      match.world().entities(Soldier.class).get(0).set(new Soldier(Vec2.ZERO, Team.BLUE));
      match.run(ofSeconds(1));
      assertThat(plansOf(red)).containsExactly(Team.BLUE);
    }
  }

  @Test
  void aPersonTakesOverFromABotAndHandsTheHeroBack() {
    try (Match<Move> match = Match.start(Bots.server(), 1)) {
      MatchClient<Move> person = match.join(Route.LAN).hold(RIGHT);
      match.run(ofSeconds(2));
      assertThat(Bots.bots(match.world())).hasSize(3);
      assertThat(positionOf(person).x()).isGreaterThan(8);

      person.game().close();
      match.run(ofSeconds(6));
      assertThat(Bots.bots(match.world()))
          .hasSize(4)
          .allMatch(bot -> bot.state().position().distance(Bots.GOAL) < 0.1f);
    }
  }

  @Test
  void aPauseStopsEveryoneUntilItIsLifted() {
    try (Match<Move> match = Match.start(Pausing.server(), 1)) {
      GameClient<Move> pauser = match.join(Route.LAN).game();
      MatchClient<Move> walker = match.join(Route.BROADBAND).hold(RIGHT);
      match.run(ofSeconds(1));
      pauser.send(new SetPaused(true));
      match.run(ofSeconds(1));
      Vec2 paused = positionOf(walker);
      long corrections = walker.game().stats().corrections();
      assertThat(corrections).isPositive();
      match.run(ofSeconds(2));
      assertThat(positionOf(walker)).isEqualTo(paused);
      assertThat(walker.game().stats().corrections()).isEqualTo(corrections);

      pauser.send(new SetPaused(false));
      match.run(ofSeconds(1));
      assertThat(positionOf(walker).x()).isGreaterThan(paused.x() + 4);
      assertThat(walker.game().stats().corrections()).isGreaterThan(corrections);
    }
  }

  @Test
  void aPlayerWhoCrashesFindsTheirHeroAgain() {
    List<Briefing> briefings = new ArrayList<>();
    var client = GameClient.builder(Rejoining.GAME).onMessage(Briefing.class, briefings::add);
    try (Match<Move> match = Match.start(Rejoining.server(BY_NAME), 1)) {
      MatchClient<Move> before = match.join(client, Route.LTE, "ann".getBytes(UTF_8)).hold(RIGHT);
      match.run(ofSeconds(2));
      EntityId hero = before.game().controlled(Hero.class).id();
      before.link().vanish();
      match.run(ofSeconds(30));
      MatchClient<Move> after = match.join(client, Route.LTE, "ann".getBytes(UTF_8));
      match.run(ofSeconds(2));

      assertThat(after.game().controlled(Hero.class).id()).isEqualTo(hero);
      assertThat(positionOf(after).x()).isGreaterThan(5);
      assertThat(briefings).hasSize(2);
    }
  }

  private static Vec2 positionOf(MatchClient<Move> client) {
    return client.game().controlled(Hero.class).simulated().position();
  }

  private static List<Team> plansOf(MatchClient<Move> client) {
    return client.game().entities(Plan.class).stream().map(plan -> plan.rendered().team()).toList();
  }
}
