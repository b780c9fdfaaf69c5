package dev.netcode.testkit.state;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.netcode.client.GameClient;
import dev.netcode.field.Axis;
import dev.netcode.field.Press;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.Recording;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.InputScript;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.replay.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sealed interfaces as a game's input, and as families of its events and messages. */
class SealedFamiliesTest {
  sealed interface Controls {}

  record Drive(@Axis float throttle, @Press boolean horn) implements Controls {}

  record Walk(@Axis float pace, @Press boolean jump) implements Controls {}

  sealed interface Sound {}

  record Jumped(int count) implements Sound {}

  enum Horn implements Sound {
    LOUD {
      @Override
      public String toString() {
        return "a loud horn";
      }
    }
  }

  sealed interface Request {}

  record Buy(int item) implements Request {}

  sealed interface Social extends Request {}

  record Leave() implements Social {}

  enum Emote implements Social {
    WAVE,
    BOW {
      @Override
      public String toString() {
        return "a bow";
      }
    }
  }

  record Hero(float travelled, int jumps, int horns) {}

  private static final Hero START = new Hero(0, 0, 0);
  private static final Route ROUTE = Route.roundTrip(ofMillis(80));
  private static final Game<Controls> GAME = rules().message(Request.class).build();

  private static Game.Builder<Controls> rules() {
    return Game.builder("families", Controls.class)
        .entity(Hero.class, () -> SealedFamiliesTest::move)
        .event(Sound.class);
  }

  private static Hero move(Hero hero, Controls controls, Step step) {
    if (controls instanceof Walk walk) {
      int jumps = hero.jumps() + (walk.jump() ? 1 : 0);
      if (walk.jump()) {
        Sound sound = new Jumped(jumps);
        step.emit(sound);
      }
      return new Hero(hero.travelled() + walk.pace(), jumps, hero.horns());
    }
    Drive drive = (Drive) controls;
    if (drive.horn()) {
      step.emit(Horn.LOUD);
    }
    return new Hero(
        hero.travelled() + 4 * drive.throttle(),
        hero.jumps(),
        hero.horns() + (drive.horn() ? 1 : 0));
  }

  private static GameServerBuilder<Controls> server(Game<Controls> game) {
    return GameServer.builder(game).onJoin(player -> player.spawn(START));
  }

  @Test
  void aHookTakesAFamilyOfMessagesOrPartOfIt() {
    List<Request> requests = List.of(new Buy(3), Emote.BOW, new Leave(), Emote.WAVE);
    List<Social> social = new ArrayList<>();
    List<Request> echoed = new ArrayList<>();
    List<Emote> emotes = new ArrayList<>();
    var server =
        server(GAME)
            .onMessage(Request.class, (player, request) -> player.world().broadcast(request))
            .onMessage(Social.class, (player, request) -> social.add(request));
    try (Match<Controls> match = Match.start(server, 1)) {
      var hooks =
          GameClient.builder(GAME)
              .onMessage(Request.class, echoed::add)
              .onMessage(Emote.class, emotes::add);
      MatchClient<Controls> client = match.join(hooks, ROUTE);
      match.run(ofSeconds(1));
      requests.forEach(client.game()::send);
      match.drain();
    }
    assertThat(echoed).isEqualTo(requests);
    assertThat(social).containsExactly(Emote.BOW, new Leave(), Emote.WAVE);
    assertThat(emotes).containsExactly(Emote.BOW, Emote.WAVE);
  }

  @Test
  void anImmediateFamilyOvertakesMessagesThatWaitForTheDrawing() {
    Game<Controls> game = rules().message(Request.class).immediateMessage(Social.class).build();
    List<Request> received = new ArrayList<>();
    try (Match<Controls> match = Match.start(server(game), 1)) {
      match.join(GameClient.builder(game).onMessage(Request.class, received::add), ROUTE);
      match.run(ofSeconds(2));
      List.of(new Buy(1), Emote.BOW, new Leave()).forEach(match.world()::broadcast);
      match.run(ofSeconds(1));
    }
    assertThat(received).containsExactly(Emote.BOW, new Leave(), new Buy(1));
  }

  @Test
  void aScriptOfCasesIsPredictedHeardAndRecorded(@TempDir Path folder) throws IOException {
    InputScript.builder(GAME)
        .hold(new Walk(1, true), 10)
        .hold(new Drive(1, true), 10)
        .hold(new Walk(-1, true), 5)
        .build()
        .save(folder.resolve("script"));
    List<Sound> onServer = new ArrayList<>();
    List<Sound> played = new ArrayList<>();
    List<Sound> confirmed = new ArrayList<>();
    List<Sound> cancelled = new ArrayList<>();
    List<Horn> horns = new ArrayList<>();
    var server = server(GAME).onEvent(Sound.class, (source, sound) -> onServer.add(sound));
    try (Match<Controls> match = Match.start(server, 1)) {
      var hooks =
          GameClient.builder(GAME)
              .onEvent(Sound.class, each -> played.add(each.event()))
              .onConfirm(Sound.class, each -> confirmed.add(each.event()))
              .onCancel(Sound.class, each -> cancelled.add(each.event()));
      MatchClient<Controls> client = match.join(hooks, ROUTE);
      match.join(
          GameClient.builder(GAME).onEvent(Horn.class, each -> horns.add(each.event())), ROUTE);
      match.run(ofSeconds(2));
      Recording recording = match.world().record(folder.resolve("match"), Runnable::run);
      client.play(InputScript.load(GAME, folder.resolve("script")));
      match.run(ofSeconds(2));
      recording.stop();
      assertThat(client.game().controlled(Hero.class).authoritative())
          .isEqualTo(new Hero(45, 2, 1));
    }
    List<Sound> recorded = new ArrayList<>();
    try (Replay<Controls> replay = Replay.open(GAME, folder.resolve("match"))) {
      assertThat(replay.findDivergence()).isEmpty();
      for (long tick = replay.firstTick(); tick <= replay.lastTick(); tick++) {
        replay.seek(tick);
        recorded.addAll(replay.events(Sound.class));
      }
    }
    assertThat(List.of(onServer, played, confirmed, recorded))
        .containsOnly(List.of(new Jumped(1), Horn.LOUD, new Jumped(2)));
    assertThat(horns).containsExactly(Horn.LOUD);
    assertThat(cancelled).isEmpty();
  }

  @Test
  void aNeutralInputKeepsItsCase() {
    try (Match<Controls> match = Match.start(server(GAME), 1)) {
      MatchClient<Controls> client = match.join(ROUTE).hold(new Walk(1, false));
      match.run(ofSeconds(1));
      Player player = match.world().players().get(0);
      assertThat(player.input(Controls.class)).isEqualTo(new Walk(1, false));
      client.cut(ofSeconds(3));
      match.run(ofSeconds(2));
      assertThat(player.input(Controls.class)).isEqualTo(new Walk(0, false));
    }
  }

  @Test
  void aBotPressesOnceInEachCase() {
    try (Match<Controls> match = Match.start(server(GAME), 1)) {
      ServerEntity<Hero> bot = match.world().spawn(START);
      for (Controls controls : List.of(new Walk(0, true), new Drive(0, true))) {
        bot.setInput(controls);
        match.run(ofMillis(200));
      }
      assertThat(bot.state()).isEqualTo(new Hero(0, 1, 1));
    }
  }

  @Test
  void whatIsNotRegisteredIsRefusedWithAFix() {
    Game<Controls> game = rules().message(Buy.class).build();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GameClient.builder(game).onMessage(Request.class, request -> {}))
        .withMessageContaining("Add .message(Request.class)");
    try (Match<Controls> match = Match.start(server(game), 1)) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> match.world().broadcast(Emote.BOW))
          .withMessageContaining("Add .message(Emote.class)");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> match.world().broadcast(Buy.class))
          .withMessageContaining("Pass an instance");
    }
  }
}
