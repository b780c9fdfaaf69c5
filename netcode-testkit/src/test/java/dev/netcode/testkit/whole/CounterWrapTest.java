package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.report.Correction;
import dev.netcode.server.GameServer;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.whole.Range.Crate;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Parcel;
import dev.netcode.testkit.whole.Range.Shot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every counter that wraps on the wire, taken through two wraps by a real client and server. */
class CounterWrapTest {
  record Panel(@MaxLength(Panel.DIALS) @Quantized(step = 1) List<Vec2> dials) {
    static final int DIALS = 90;
  }

  private final List<Correction> corrections = new ArrayList<>();

  /**
   * Passes 2^19 datagrams each way, 2^19 ticks and snapshots, and 2^17 presses, teleports, events
   * and messages. No field that counts any of those has more than half as many values.
   */
  @Test
  void halfAMillionTicksOfPressesTeleportsAndMessagesNeedNoCorrection() {
    Game<Move> game =
        Game.builder("wraps", Move.class)
            .tickRate(240)
            .snapshotRate(240)
            .entity(Hero.class, () -> CounterWrapTest::blink)
            .event(Shot.class)
            .message(Parcel.class)
            .build();
    int presses = (1 << 17) + 2000;
    int[] counts = new int[5];
    var server =
        Range.server(game)
            .onEvent(Shot.class, (hero, shot) -> counts[0]++)
            .onMessage(Parcel.class, Player::send);
    var builder =
        GameClient.builder(game)
            .onTick(report -> corrections.addAll(report.corrections()))
            .onConfirm(Shot.class, shot -> counts[1]++)
            .onMessage(Parcel.class, echo -> counts[2] += echo.number() == counts[2] ? 1 : 0);
    try (Match<Move> match = Match.builder(server).withoutInvariants().start()) {
      MatchClient<Move> client = match.join(builder, lag(20)).frameRate(240);
      match.run(ofSeconds(2));
      client.play(
          (view, seconds) -> {
            boolean pressing = counts[3] < presses && counts[4]++ % 4 == 0;
            if (pressing) {
              view.send(new Parcel(counts[3]++, new byte[0]));
            }
            return new Move(0, pressing, 0);
          });
      match.run(ofSeconds(presses / 60 + 2));

      assertThat(counts).startsWith(presses, presses, presses);
      assertThat(corrections).isEmpty();
      assertThat(client.game().stats().malformedDatagrams()).isZero();
      assertThat(client.game().stats().lateInputs()).isZero();
    }
  }

  @Test
  void anOnlookerSeesNothingBetweenTheEndsOfSixHundredTeleports() {
    try (Match<Move> match = Match.start(Range.server(), 1)) {
      ServerEntity<Crate> crate = match.world().spawn(Crate.at(0, 0));
      Set<Float> drawn = new HashSet<>();
      match
          .join(lag(50))
          .play(
              (view, seconds) -> {
                view.entities(Crate.class).forEach(box -> drawn.add(box.rendered().position().x()));
                return Move.IDLE;
              });
      for (int teleport = 0; teleport < 600; teleport++) {
        crate.teleport(Crate.at(teleport % 2, 0));
        match.run(ofMillis(100));
      }
      assertThat(drawn).containsExactlyInAnyOrder(0f, 1f);
    }
  }

  /** Each stall of the server sends the client's clock back, which starts a new input epoch. */
  @Test
  void pressesStillLandAfterFortyJumpsBackOfTheClock() {
    int[] shots = {0};
    try (Match<Move> match =
        Match.start(Range.server().onEvent(Shot.class, (hero, shot) -> shots[0]++), 1)) {
      MatchClient<Move> client = match.join(lag(40));
      match.run(ofSeconds(1));
      for (int stall = 0; stall < 40; stall++) {
        match.stallServer(ofMillis(900));
        match.run(ofSeconds(2));
        client.play(Range.fireOnce(0));
        match.run(ofMillis(300));
      }
      assertThat(client.game().stats().resets()).isGreaterThanOrEqualTo(40);
      assertThat(shots[0]).isEqualTo(40);
    }
  }

  /** Each dial that starts to move calls for a new codebook, whose edition has three bits. */
  @Test
  void entitiesDecodeThroughManyEditionsOfTheCodebooks() {
    Game<Move> game = Game.builder("dials", Move.class).entity(Panel.class).build();
    int[] moving = {0};
    var server =
        GameServer.builder(game)
            .onTick(
                world -> {
                  List<Vec2> dials = new ArrayList<>(Collections.nCopies(Panel.DIALS, Vec2.ZERO));
                  for (int dial = 0; dial < moving[0]; dial++) {
                    dials.set(dial, new Vec2((float) world.tick() * 1000, 0));
                  }
                  world.entities(Panel.class).forEach(panel -> panel.set(new Panel(dials)));
                });
    try (Match<Move> match = Match.builder(server).start()) {
      IntStream.range(0, 20).forEach(unused -> match.world().spawn(new Panel(List.of())));
      GameClient<Move> client = match.join(lag(40)).game();
      int editions = 0;
      while (editions < 20 && moving[0]++ < Panel.DIALS - 1) {
        double before = client.bytesByUse().get("(messages and codebooks)");
        match.run(ofSeconds(3));
        editions += client.bytesByUse().get("(messages and codebooks)") - before > 30 ? 1 : 0;
      }
      assertThat(editions).isEqualTo(20);
      match.drain();
    }
  }

  private static Hero blink(Hero hero, Move move, Step step) {
    if (!move.fire()) {
      return hero;
    }
    step.emit(new Shot(0));
    step.teleport();
    return Hero.at(1 - hero.position().x());
  }
}
