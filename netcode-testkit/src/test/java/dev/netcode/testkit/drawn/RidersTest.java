package dev.netcode.testkit.drawn;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.field.Axis;
import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.field.Radians;
import dev.netcode.field.RidesOn;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Everyone draws a rider at its place on its platform, whichever of the two they predict. */
class RidersTest {
  record Pedal(@Axis float push, @Press boolean fire) {}

  /** It turns about the vertical by its angle times {@code sense}, which a state cannot say. */
  record Deck(
      @Position @Quantized(step = 0.01) Vec3 position,
      @Radians float angle,
      float spin,
      int sense,
      float speed) {
    Vec3 seat() {
      double turn = sense * (double) angle;
      return position.plus(
          new Vec3((float) (5 * StrictMath.cos(turn)), 1, (float) (5 * StrictMath.sin(turn))));
    }
  }

  record Walker(@Position @Quantized(step = 0.01) Vec3 position) {}

  record Rider(@Position @Quantized(step = 0.01) Vec3 position, @RidesOn EntityId deck) {}

  private final List<Vec3> aimedAt = new ArrayList<>();
  private final List<Vec3> rewound = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({
    "a truck, false, 1, 0, 1, 0, false",
    "a truck that turns, false, 1, 0.5, 1, 0, false",
    "a turntable, true, 0, 1, 1, 0, false",
    "a turntable the other way round, true, 0, 1, -1, 0, false",
    "a truck whose angle is only its turret's, false, 1, 1, 0, 0, false",
    "a turntable that only its driver predicts, false, 0, 1, -1, 0, false",
    "a truck in a crowd that fills the budget, false, 1, 0.5, 1, 600, false",
    "a truck on which server code seats the rider, false, 1, 0.5, 1, 0, true",
    "a predicted truck on which it does, true, 1, 0.5, 1, 0, true"
  })
  void aRiderKeepsItsPlace(
      String name,
      boolean predictedEverywhere,
      float push,
      float spin,
      int sense,
      int crowd,
      boolean seatedByServer) {
    var builder =
        Game.builder("riders", Pedal.class)
            .entity(Deck.class, () -> RidersTest::drive)
            .entity(
                Rider.class,
                () -> seatedByServer ? (rider, pedal, step) -> rider : RidersTest::ride)
            .entity(Walker.class);
    Game<Pedal> game =
        (predictedEverywhere ? builder.predictEverywhere(Deck.class) : builder).build();
    var server =
        GameServer.builder(game)
            .bytesPerSecond(16_000)
            .onStart(
                world ->
                    IntStream.range(0, crowd).forEach(unused -> world.spawn(new Walker(Vec3.ZERO))))
            .onTick(
                world -> {
                  world
                      .entities(Walker.class)
                      .forEach(walker -> walker.set(new Walker(new Vec3(world.tick() % 50, 0, 0))));
                  for (ServerEntity<Rider> rider :
                      seatedByServer
                          ? world.entities(Rider.class)
                          : List.<ServerEntity<Rider>>of()) {
                    rider.set(
                        new Rider(
                            world.find(rider.state().deck(), Deck.class).state().seat(),
                            rider.state().deck()));
                  }
                  for (Player player : world.players()) {
                    if (player.input(Pedal.class).fire()) {
                      rewound.add(player.rewind(Rider.class).get(0).state().position());
                    }
                  }
                });
    try (Match<Pedal> match = Match.start(server, 1)) {
      Route route = Route.roundTrip(ofMillis(150)).withJitter(ofMillis(5));
      MatchClient<Pedal> driver = match.join(route).frameRate(144).hold(new Pedal(push, false));
      match.run(ofSeconds(1));
      ServerEntity<Deck> deck =
          match.world().players().get(0).spawn(new Deck(Vec3.ZERO, 0, spin, sense, 0));
      match.join(route);
      match.run(ofSeconds(1));
      ServerEntity<Rider> rider =
          match.world().players().get(1).spawn(new Rider(deck.state().seat(), deck.id()));
      match.join(route).frameRate(75);
      match.run(ofSeconds(3));

      float[] worst = new float[3];
      for (int sample = 0; sample < 700; sample++) {
        match.run(ofMillis(10));
        for (MatchClient<Pedal> client : match.clients()) {
          Vec3 seat = client.game().find(deck.id(), Deck.class).rendered().seat();
          float off =
              client.game().find(rider.id(), Rider.class).rendered().position().distance(seat);
          worst[client.index()] = Math.max(worst[client.index()], off);
        }
      }
      assertThat(List.of(worst[0], worst[1], worst[2]))
          .as("the driver, the rider and an onlooker of " + name)
          .allMatch(off -> off < 0.1f);

      driver.play(
          (view, seconds) ->
              new Pedal(
                  push,
                  seconds > 0.11 * aimedAt.size()
                      && aimedAt.add(view.find(rider.id(), Rider.class).rendered().position())));
      match.run(ofSeconds(2));
      assertThat(rewound).hasSizeGreaterThan(10);
      for (int shot = 0; shot < rewound.size(); shot++) {
        assertThat(rewound.get(shot).distance(aimedAt.get(shot))).isLessThan(0.05f);
      }
    }
  }

  @Test
  void aDriverWhoMovesToThePassengerSeatStaysOnIt() {
    Game<Pedal> game =
        Game.builder("riders", Pedal.class)
            .entity(Deck.class, () -> (deck, pedal, step) -> advanced(deck, 15, step))
            .entity(Rider.class, () -> RidersTest::ride)
            .build();
    try (Match<Pedal> match = Match.start(GameServer.builder(game), 1)) {
      MatchClient<Pedal> driver = match.join(Route.roundTrip(ofMillis(100))).frameRate(100);
      match.run(ofSeconds(1));
      Player player = match.world().players().get(0);
      ServerEntity<Deck> deck = match.world().spawn(new Deck(Vec3.ZERO, 0, 0, 1, 15));
      player.control(deck);
      ServerEntity<Rider> rider = match.world().spawn(new Rider(deck.state().seat(), deck.id()));
      match.run(ofSeconds(3));

      player.control(rider);
      for (int frame = 0; frame < 150; frame++) {
        match.run(ofMillis(10));
        Vec3 seat = driver.game().find(deck.id(), Deck.class).rendered().seat();
        // The deck's first delayed samples show no speed, so the rider slips by a tick's travel.
        assertThat(driver.game().find(rider.id(), Rider.class).rendered().position().distance(seat))
            .as("in frame " + frame)
            .isLessThan(0.3f);
      }
      assertThat(driver.game().find(rider.id(), Rider.class).isControlled()).isTrue();
      assertThat(driver.game().find(deck.id(), Deck.class).isPredicted()).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {20, 60})
  void aRiderFindsItsPlaceAsSoonAtAnyTickRate(int tickRate) {
    Game<Pedal> game =
        Game.builder("riders", Pedal.class)
            .tickRate(tickRate)
            .snapshotRate(20)
            .autonomous(Deck.class, () -> (deck, step) -> advanced(deck, 0, step))
            .autonomous(Rider.class, () -> (rider, step) -> ride(rider, new Pedal(0, false), step))
            .predictEverywhere(Deck.class)
            .build();
    try (Match<Pedal> match = Match.start(GameServer.builder(game), 1)) {
      MatchClient<Pedal> client = match.join(Route.roundTrip(ofMillis(100)));
      match.run(ofSeconds(3));
      ServerEntity<Deck> deck = match.world().spawn(new Deck(Vec3.ZERO, 0, 1, -1, 0));
      ServerEntity<Rider> rider = match.world().spawn(new Rider(deck.state().seat(), deck.id()));

      List<Float> offs = new ArrayList<>();
      while (offs.size() < 50) {
        match.run(ofMillis(10));
        EntityView<Rider> view = client.game().find(rider.id(), Rider.class);
        if (view != null) {
          Vec3 seat = client.game().find(deck.id(), Deck.class).rendered().seat();
          offs.add(view.rendered().position().distance(seat));
        }
      }
      assertThat(offs.subList(30, 50)).as("from 0.3 s on").allMatch(off -> off < 0.1f);
    }
  }

  private static Deck drive(Deck deck, Pedal pedal, Step step) {
    return advanced(deck, 15 * pedal.push(), step);
  }

  private static Deck advanced(Deck deck, float speed, Step step) {
    return new Deck(
        deck.position().plus(new Vec3(speed * step.dt(), 0, 0)),
        deck.angle() + deck.spin() * step.dt(),
        deck.spin(),
        deck.sense(),
        speed);
  }

  /** A motor reads the deck as it was at the start of the tick, so it moves the seat on itself. */
  private static Rider ride(Rider rider, Pedal pedal, Step step) {
    Deck deck = step.find(rider.deck(), Deck.class);
    return deck == null
        ? rider
        : new Rider(advanced(deck, deck.speed(), step).seat(), rider.deck());
  }
}
