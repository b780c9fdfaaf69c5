package dev.netcode.testkit.state;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.Axis;
import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Radians;
import dev.netcode.field.RidesOn;
import dev.netcode.game.Game;
import dev.netcode.game.Member;
import dev.netcode.game.Step;
import dev.netcode.game.WorldStep;
import dev.netcode.server.GameServer;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** One seeded match is played at the origin and a billion metres out, and must look the same. */
class FarFromOriginTest {
  private static final double SPIN = 0.01;
  private static final double DRIFT = 0.04;

  record Place(double x, double y, double z) {
    Place plus(double dx, double dz) {
      return new Place(x + dx, y, z + dz);
    }
  }

  record Keys(@Axis float walk, @Press boolean shoot) {}

  record Rider(@Position Place at, @RidesOn EntityId deck, int postsNear) {}

  record Deck(@Position Place at, @Radians double yaw) {}

  record Ball(@Position Place at) {}

  record Post(@Position Place at) {}

  record Shot() {}

  private static final Game<Keys> GAME =
      Game.builder("large world", Keys.class)
          .entity(Rider.class, () -> FarFromOriginTest::ride)
          .autonomous(
              Deck.class,
              () -> (deck, step) -> new Deck(deck.at().plus(DRIFT, 0), deck.yaw() + SPIN))
          .autonomous(Ball.class, () -> (ball, step) -> new Ball(ball.at().plus(-0.03, 0)))
          .predictWithin(Ball.class, 4, 1.5f)
          .entity(Post.class)
          .world(() -> FarFromOriginTest::pushPosts)
          .event(Shot.class)
          .build();

  private static Rider ride(Rider rider, Keys keys, Step step) {
    Place at = rider.at().plus(0, keys.walk() * 0.01);
    Deck deck = step.find(rider.deck(), Deck.class);
    if (deck != null) {
      double dx = at.x() - deck.at().x();
      double dz = at.z() - deck.at().z();
      double cos = StrictMath.cos(SPIN);
      double sin = StrictMath.sin(SPIN);
      at = deck.at().plus(DRIFT + dx * cos + dz * sin, dz * cos - dx * sin);
    }
    if (keys.shoot()) {
      step.emit(new Shot());
    }
    return new Rider(at, rider.deck(), step.near(Post.class, at.x(), at.y(), at.z(), 3).size());
  }

  private static void pushPosts(WorldStep<Keys> world) {
    for (Member<Rider> rider : world.entities(Rider.class)) {
      Place at = rider.state().at();
      for (Member<Post> post : world.near(Post.class, at.x(), at.y(), at.z(), 2)) {
        post.set(new Post(post.state().at().plus(0, 0.02)));
      }
    }
  }

  /** Something that happened, with its place relative to the centre of the match. */
  private record Observation(String what, double x, double y, double z) {}

  private static final class Run {
    final List<Observation> log = new ArrayList<>();
    private final Place centre;
    private EntityId deck = EntityId.NONE;

    Run(Place centre) {
      this.centre = centre;
      var server =
          GameServer.builder(GAME)
              .interestRadius(10)
              .onStart(this::furnish)
              .onJoin(this::join)
              .onEvent(Shot.class, (rider, shot) -> rewind(rider.player()));
      try (Match<Keys> match = Match.start(server, 7)) {
        join(match, "rider");
        match.run(ofMillis(500));
        join(match, "spectator");
        match.run(ofSeconds(3));
        ServerEntity<Rider> rider = match.world().entities(Rider.class).get(0);
        rider.set(new Rider(rider.state().at().plus(0.3, 0), deck, 0));
        match.run(ofSeconds(4));
        Place at = rider.state().at();
        match
            .world()
            .near(Post.class, at.x(), at.y(), at.z(), 5)
            .forEach(post -> note("the server finds a post", post.state().at()));
        match.drain();
      }
    }

    private void furnish(ServerWorld world) {
      deck = world.spawn(new Deck(centre, 0)).id();
      world.spawn(new Ball(centre.plus(16, 1)));
      world.spawn(new Ball(centre.plus(17, 1)));
      for (int post = 0; post < 12; post++) {
        world.spawn(new Post(centre.plus(3.1 * post, 0.7)));
      }
    }

    private void join(Player player) {
      if (player.world().entities(Rider.class).isEmpty()) {
        player.spawn(new Rider(centre.plus(1.5, 0), deck, 0));
      } else {
        player.watch(centre.x() + 20, centre.y(), centre.z());
      }
    }

    private void rewind(Player player) {
      player.rewind(Ball.class).forEach(ball -> note("rewound ball", ball.state().at()));
      player.rewind(Deck.class).forEach(each -> note("rewound deck", each.state().at()));
    }

    private void join(Match<Keys> match, String name) {
      var builder =
          GameClient.builder(GAME)
              .onEvent(Shot.class, shot -> note(name + " hears tick " + shot.tick(), centre))
              .onTick(
                  report ->
                      report.corrections().stream()
                          .filter(correction -> correction.distance() > 0.2)
                          .forEach(
                              correction ->
                                  note(
                                      name + " corrected", centre.plus(correction.distance(), 0))));
      match
          .join(builder, Route.roundTrip(ofMillis(120)).withJitter(ofMillis(5)).withLoss(0.02))
          .frameRate(75)
          .play(
              (client, seconds) -> {
                draw(name, client, Rider.class, Rider::at);
                draw(name, client, Deck.class, Deck::at);
                draw(name, client, Ball.class, Ball::at);
                draw(name, client, Post.class, Post::at);
                client
                    .entities(Rider.class)
                    .forEach(rider -> note("posts near: " + rider.rendered().postsNear(), centre));
                return new Keys(seconds % 2 < 1 ? 1 : -1, seconds % 0.5 < 0.02);
              });
    }

    private <S> void draw(
        String name, GameClient<Keys> client, Class<S> kind, Function<S, Place> position) {
      for (EntityView<S> view : client.entities(kind)) {
        note(
            "%s draws %s %s %d"
                .formatted(
                    name,
                    view.isPredicted() ? "predicted" : "remote",
                    kind.getSimpleName(),
                    view.id().value()),
            position.apply(view.rendered()));
      }
    }

    private void note(String what, Place at) {
      log.add(new Observation(what, at.x() - centre.x(), at.y() - centre.y(), at.z() - centre.z()));
    }
  }

  @Test
  void aMatchFarFromTheOriginIsDrawnAsOneAtIt() {
    List<Observation> home = new Run(new Place(0, 0, 0)).log;
    List<Observation> far = new Run(new Place(1e9 + 13, 1e9 + 7, -1e9 - 21)).log;
    assertThat(home.stream().map(Observation::what).distinct())
        .contains(
            "rider draws remote Deck 1",
            "rider draws remote Ball 2",
            "rider draws predicted Ball 2",
            "rider corrected",
            "rewound ball",
            "rewound deck",
            "posts near: 2",
            "the server finds a post",
            "spectator draws remote Rider 16")
        .anyMatch(what -> what.startsWith("spectator hears"))
        .doesNotContain("rider draws remote Post 15", "spectator draws remote Post 4");
    for (int index = 0; index < Math.min(home.size(), far.size()); index++) {
      Observation expected = home.get(index);
      Observation actual = far.get(index);
      assertThat(actual.what()).as("observation %d", index).isEqualTo(expected.what());
      assertThat(new double[] {actual.x(), actual.y(), actual.z()})
          .as("observation %d: %s", index, expected.what())
          .containsExactly(new double[] {expected.x(), expected.y(), expected.z()}, within(0.002));
    }
    assertThat(far).hasSameSizeAs(home);
  }
}
