package dev.netcode.testkit.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.Recording;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.InputScript;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole matches, in which rounded numbers with no limits take values of every size. */
class FarValuesTest {
  private static final Route LOSSY = Route.roundTrip(Duration.ofMillis(80)).withLoss(0.03);

  /** The input and the message. */
  record Fix(
      @Quantized(step = 0.125) double radius,
      @Quantized(step = 0.125) Vec2 place,
      @Quantized(step = 1) long millis,
      @Quantized(step = 1) int count,
      @Quantized(step = 1, min = 0) @MaxLength(2) List<Long> marks) {}

  record Probe(Fix fix) {}

  record Relay(Fix fix) {}

  record Moved(Fix fix) {}

  record Table(@Quantized(step = 1) @MaxLength(112) List<Long> cells) {}

  record Cloud(@Quantized(step = 0.125) @MaxLength(224) List<Float> cells) {}

  record Full(@Quantized(step = 1) @MaxLength(15) List<Long> cells) {}

  record Held(Full input) {}

  private static final Fix ZERO = new Fix(0, Vec2.ZERO, 0, 0, List.of());
  private static final Game<Fix> GAME =
      Game.builder("far", Fix.class)
          .entity(Probe.class, () -> FarValuesTest::follow)
          .entity(Relay.class, () -> (Relay relay, Fix input, Step step) -> new Relay(input))
          .predictEverywhere(Relay.class)
          .event(Moved.class)
          .message(Fix.class)
          .build();

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void valuesArriveByEveryPath(long seed, @TempDir Path folder) {
    Random random = new Random(seed);
    List<Fix> fixes = Stream.generate(() -> anyFix(random)).limit(12).toList();
    List<Fix> echoes = new ArrayList<>();
    List<Fix> events = new ArrayList<>();
    Path file = folder.resolve("far.rec");
    try (Match<Fix> match =
        Match.start(
            GameServer.builder(GAME)
                .onJoin(
                    player -> player.spawn(player.id() == 1 ? new Probe(ZERO) : new Relay(ZERO)))
                .onMessage(Fix.class, (player, fix) -> player.send(fix)),
            seed)) {
      MatchClient<Fix> driver =
          match.join(GameClient.builder(GAME).onMessage(Fix.class, echoes::add), LOSSY);
      match.run(Duration.ofSeconds(1));
      MatchClient<Fix> onlooker =
          match.join(
              GameClient.builder(GAME)
                  .onEvent(Moved.class, moved -> events.add(moved.event().fix())),
              LOSSY);
      match.run(Duration.ofSeconds(1));
      Recording recording = match.world().record(file, Runnable::run);
      for (Fix fix : fixes) {
        driver.hold(fix).game().send(fix);
        onlooker.hold(fix);
        match.run(Duration.ofSeconds(1));
        assertThat(match.world().entities(Probe.class).get(0).state().fix()).isEqualTo(fix);
        assertThat(onlooker.game().entities(Probe.class).get(0).rendered().fix()).isEqualTo(fix);
        assertThat(driver.game().entities(Relay.class).get(0).simulated().fix()).isEqualTo(fix);
      }
      recording.close();
      match.drain();
    }
    assertThat(echoes).isEqualTo(fixes);
    assertThat(events).containsSubsequence(fixes);
    try (Replay<Fix> replay = Replay.open(GAME, file)) {
      assertThat(replay.findDivergence()).isEmpty();
      List<Fix> recorded = new ArrayList<>();
      for (long tick = replay.firstTick(); tick <= replay.lastTick(); tick++) {
        replay.seek(tick);
        replay.events(Moved.class).forEach(moved -> recorded.add(moved.fix()));
      }
      assertThat(recorded).containsSubsequence(fixes);
    }
  }

  @Test
  void theLargestRecordsArriveFullOfNoise() {
    Game<Full> game =
        Game.builder("full", Full.class)
            .entity(Held.class, () -> (Held held, Full input, Step step) -> new Held(input))
            .entity(Table.class)
            .entity(Cloud.class)
            .build();
    Random random = new Random(1);
    try (Match<Full> match =
        Match.start(
            GameServer.builder(game).onJoin(player -> player.spawn(new Held(new Full(List.of())))),
            1)) {
      MatchClient<Full> client = match.join(LOSSY);
      ServerEntity<Table> table = match.world().spawn(new Table(List.of()));
      ServerEntity<Cloud> cloud = match.world().spawn(new Cloud(List.of()));
      for (int round = 0; round < 5; round++) {
        Full input = new Full(random.longs(15).boxed().toList());
        client.hold(input);
        table.set(new Table(random.longs(112).boxed().toList()));
        cloud.set(new Cloud(Stream.generate(() -> (float) anySteps(random)).limit(224).toList()));
        match.run(Duration.ofSeconds(1));
        assertThat(match.world().entities(Held.class).get(0).state().input()).isEqualTo(input);
        assertThat(client.game().entities(Table.class).get(0).rendered()).isEqualTo(table.state());
        assertThat(client.game().entities(Cloud.class).get(0).rendered()).isEqualTo(cloud.state());
      }
    }
  }

  @Test
  void anInputScriptKeepsThem(@TempDir Path folder) throws IOException {
    Random random = new Random(1);
    List<Fix> fixes = Stream.generate(() -> anyFix(random)).limit(200).toList();
    InputScript.Builder<Fix> script = InputScript.builder(GAME);
    fixes.forEach(fix -> script.hold(fix, 1));
    Path file = folder.resolve("far.script");
    script.build().save(file);
    assertThat(InputScript.load(GAME, file).inputs()).isEqualTo(fixes);
  }

  private static Probe follow(Probe probe, Fix input, Step step) {
    if (!input.equals(probe.fix())) {
      step.emit(new Moved(input));
    }
    return new Probe(input);
  }

  /** Returns values that lie on their steps, and so must arrive unchanged. */
  private static Fix anyFix(Random random) {
    return new Fix(
        anySteps(random),
        new Vec2((float) anySteps(random), (float) anySteps(random)),
        anyLong(random),
        random.nextInt(),
        List.of(anyLong(random) >>> 1));
  }

  private static double anySteps(Random random) {
    return (double) anyLong(random) * 0.125;
  }

  private static long anyLong(Random random) {
    return random.nextLong() >> random.nextInt(Long.SIZE);
  }
}
