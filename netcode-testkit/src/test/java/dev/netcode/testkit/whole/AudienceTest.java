package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.whole.Range.Crate;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Shot;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who learns of an event or an entity, and who never does. */
class AudienceTest {
  record Blinker(@Position Vec3 position, long blinkTick) {}

  record Fuse(@Position Vec3 position, int ticksLeft) {}

  @SuppressWarnings("ArrayRecordComponent") // An array has no useful equals, which is the point.
  record Blob(@MaxLength(8) byte[] data) {}

  record Blobs(@MaxLength(2) List<Blob> blobs) {}

  record Gunner(@Position Vec3 position) {}

  private static final Game<Move> GAME =
      Range.game(
          game ->
              game.autonomous(Blinker.class, () -> AudienceTest::blink)
                  .autonomous(Fuse.class, () -> AudienceTest::burn)
                  .entity(Gunner.class, () -> AudienceTest::shoot)
                  .event(Blob.class)
                  .event(Blobs.class));

  private final List<String> heard = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aDeathIsHeardWhereItHappenedAndNotAtTheSpawnPoint(int phase) {
    try (Match<Move> match = Match.start(Range.server(GAME).interestRadius(50), 1)) {
      joinKillerAndCamper(match);
      ServerEntity<Hero> victim = match.world().spawn(Hero.at(5));
      match.runUntil(() -> match.world().tick() == 150 + phase, ofSeconds(5));

      victim.emit(new Shot(1));
      victim.teleport(Hero.at(500));
      victim.emit(new Shot(2));
      match.run(ofSeconds(1));
    }
    assertThat(heard).containsExactlyInAnyOrder("killer 1", "camper 2");
  }

  @Test
  void aMotorsEventBeforeItsTeleportHappensAtThePlaceThatItLeft() {
    try (Match<Move> match = Match.start(Range.server(GAME).interestRadius(50), 1)) {
      joinKillerAndCamper(match);
      match.world().spawn(new Blinker(Vec3.ZERO, 150));
      match.run(ofSeconds(3));
    }
    assertThat(heard).containsExactlyInAnyOrder("killer 1", "camper 2");
  }

  @Test
  void theFilterIsAskedAtTheMomentOfTheEvent() {
    List<String> visible = new ArrayList<>();
    var server =
        Range.server(GAME)
            .visibility((player, entity) -> !(entity.state() instanceof Crate box && box.open()))
            .onTick(
                world -> {
                  for (ServerEntity<Crate> crate : world.entities(Crate.class)) {
                    crate.emit(new Shot((int) world.tick()));
                    if (!crate.state().open()) {
                      visible.add("watcher " + world.tick());
                    }
                    crate.set(new Crate(Vec3.ZERO, world.tick() % 3 == 0));
                  }
                });
    try (Match<Move> match = Match.start(server, 1)) {
      match.join(listener("watcher"), lag(50));
      match.run(ofSeconds(1));
      ServerEntity<Crate> crate = match.world().spawn(Crate.at(0, 0));
      match.run(ofSeconds(1));
      crate.remove();
      match.run(ofSeconds(1));
    }
    assertThat(heard).hasSizeGreaterThan(30).isEqualTo(visible);
  }

  @Test
  void aStolenCarTakesNeitherTheViewNorAByteOfTheThiefsBaseAlong() {
    assertThat(datagramsWhileRobbed(17)).isEqualTo(datagramsWhileRobbed(29));
  }

  /** Returns all that the former driver is sent, where the secret shapes all that is hidden. */
  private List<String> datagramsWhileRobbed(int secret) {
    List<String> datagrams = new ArrayList<>();
    var server =
        GameServer.builder(GAME)
            .interestRadius(20)
            .visibility((player, entity) -> entity.player() == null);
    try (Match<Move> match = Match.start(server, 2)) {
      ServerEntity<Hero> car = match.world().spawn(Hero.at(0));
      ServerEntity<Crate> home = match.world().spawn(Crate.at(1, 0));
      ServerEntity<Crate> base = match.world().spawn(Crate.at(100, secret % 16));
      MatchClient<Move> driver = match.join(listener("driver"), lag(50));
      driver.link().observe(sent -> datagrams.add(HexFormat.of().formatHex(sent.bytes())));
      match.run(ofSeconds(1));
      MatchClient<Move> thief = match.join(lag(50));
      Range.player(match, 0).control(car);
      match.run(ofSeconds(1));

      Range.player(match, 1).control(car);
      for (int step = 1; step <= 100; step++) {
        car.set(Hero.at(step).withAmmo(secret));
        car.emit(new Shot(secret));
        base.emit(new Shot(secret + step));
        match.run(ofMillis(20));
      }
      match.run(ofSeconds(1));

      assertThat(thief.game().find(base.id(), Crate.class)).isNotNull();
      assertThat(driver.game().entities(Crate.class))
          .extracting(EntityView::id)
          .containsExactly(home.id());
      assertThat(heard).isEmpty();
    }
    return datagrams;
  }

  @Test
  void predictedEventsWithBytesOrFromARemovedFarEntityArePlayedOnceAndConfirmed() {
    var client = GameClient.builder(GAME);
    for (Class<?> type : List.of(Blob.class, Blobs.class, Shot.class)) {
      client
          .onEvent(type, event -> heard.add("played " + type.getSimpleName()))
          .onConfirm(type, event -> heard.add("confirmed " + type.getSimpleName()))
          .onCancel(type, event -> heard.add("cancelled " + type.getSimpleName()));
    }
    var server =
        GameServer.builder(GAME)
            .interestRadius(10)
            .onJoin(player -> player.spawn(new Gunner(Vec3.ZERO)));
    try (Match<Move> match = Match.start(server, 1)) {
      MatchClient<Move> gunner = match.join(client, lag(100));
      match.run(ofSeconds(2));
      gunner.play(Range.fireOnce(0));
      match.run(ofSeconds(2));
    }
    assertThat(heard)
        .containsExactlyInAnyOrder(
            "played Blob",
            "played Blobs",
            "played Shot",
            "confirmed Blob",
            "confirmed Blobs",
            "confirmed Shot");
  }

  private void joinKillerAndCamper(Match<Move> match) {
    match.join(listener("killer"), lag(50));
    match.run(ofMillis(500));
    match.join(listener("camper"), lag(50));
    match.run(ofMillis(500));
    Range.hero(match, 1).teleport(Hero.at(500));
  }

  private GameClientBuilder<Move> listener(String name) {
    return GameClient.builder(GAME)
        .onEvent(Shot.class, shot -> heard.add(name + " " + shot.event().life()));
  }

  private static Blinker blink(Blinker blinker, Step step) {
    if (step.tick() != blinker.blinkTick()) {
      return blinker;
    }
    step.emit(new Shot(1));
    step.teleport();
    step.emit(new Shot(2));
    return new Blinker(new Vec3(500, 0, 0), 0);
  }

  private static Gunner shoot(Gunner gunner, Move move, Step step) {
    if (move.fire()) {
      step.emit(new Blob(new byte[] {1, 2}));
      step.emit(new Blobs(List.of(new Blob(new byte[] {3}))));
      step.spawn(new Fuse(new Vec3(100, 0, 0), 30));
    }
    return gunner;
  }

  private static Fuse burn(Fuse fuse, Step step) {
    if (fuse.ticksLeft() == 0) {
      step.remove();
      step.emit(new Shot(0));
    }
    return new Fuse(fuse.position(), fuse.ticksLeft() - 1);
  }
}
