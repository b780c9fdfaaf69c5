package dev.netcode.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.netcode.client.EntityView;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.List;

/** A short match with a little of everything that is audited. It asserts nothing itself. */
final class Fairground implements Runnable {
  record Trigger(@Press boolean fire) {}

  record Gunner(@Position Vec2 at) {}

  record Pellet(@Position Vec2 at) {}

  record Duck(@Position Vec2 at) {}

  record Lamp(
      @Position Vec2 at, @Quantized(step = 1, min = 0, max = 100) float glow, boolean hidden) {}

  record Blink(int count) {}

  record Score(int count) {}

  static final Game<Trigger> GAME =
      Game.builder("fairground", Trigger.class)
          .entity(Gunner.class, () -> Fairground::shoot)
          .autonomous(Pellet.class, () -> Fairground::fly)
          .autonomous(Duck.class, () -> Fairground::swim)
          .entity(Lamp.class)
          .event(Blink.class)
          .message(Score.class)
          .build();

  @Override
  public void run() {
    var unused = play(true);
  }

  /** Returns what a game that draws now and then saw, and the server's figures. */
  static List<Object> play(boolean checked) {
    List<Object> seen = new ArrayList<>();
    Match.Builder<Trigger> builder = Match.builder(server()).seed(7);
    try (Match<Trigger> match = (checked ? builder : builder.withoutInvariants()).start()) {
      MatchClient<Trigger> client = match.join(Route.roundTrip(ofMillis(100)));
      int[] frames = {0};
      client.play(
          (view, seconds) -> {
            if (++frames[0] % 7 == 0) {
              view.entities(Duck.class).stream().map(EntityView::rendered).forEach(seen::add);
            }
            return new Trigger(frames[0] % 10 == 0);
          });
      match.run(ofSeconds(4));
      for (int round = 0; round < 3; round++) {
        client.link().dropNext(Direction.UP, 8);
        match.run(ofMillis(390));
      }
      for (int round = 0; round < 12; round++) {
        client.cut(Direction.DOWN, ofMillis(150));
        match.run(ofMillis(370));
      }
      seen.add(match.world().players().get(0).stats());
      match.drain();
    }
    return seen;
  }

  private static GameServerBuilder<Trigger> server() {
    return GameServer.builder(GAME)
        .interestRadius(50)
        .visibility((player, entity) -> !(entity.state() instanceof Lamp lamp && lamp.hidden()))
        .onJoin(player -> player.spawn(new Gunner(Vec2.ZERO)))
        .onStart(
            world -> {
              world.spawn(new Duck(new Vec2(0, 5)));
              world.spawn(new Duck(new Vec2(0, 6)));
              world.spawn(new Lamp(new Vec2(1, 1), 10, false));
              world.spawn(new Lamp(new Vec2(2, 2), 10, true));
              world.spawn(new Lamp(new Vec2(58, 0), 10, false));
            })
        .onTick(Fairground::direct);
  }

  private static void direct(ServerWorld world) {
    int tick = (int) world.tick();
    for (ServerEntity<Lamp> lamp : world.entities(Lamp.class)) {
      Lamp old = lamp.state();
      float glow = tick / 8 % 2 == 0 ? 40 : 60;
      lamp.set(
          new Lamp(old.at(), tick < 420 ? glow : Math.min(100, 4 * (tick % 27)), old.hidden()));
      if (tick % 20 == 0) {
        lamp.emit(new Blink(tick));
      }
    }
    List<ServerEntity<Duck>> ducks = world.entities(Duck.class);
    if (tick % 20 == 0) {
      ducks.get(0).emit(new Blink(tick));
    }
    if (tick % 31 == 0) {
      ducks.get(0).teleport(new Duck(new Vec2(0, 5)));
    }
    if (tick % 90 == 0) {
      world.spawn(new Duck(new Vec2(0, 7))).emit(new Blink(tick));
    }
    for (Player player : world.players()) {
      if (player.input(Trigger.class).fire()) {
        var unused = player.rewind(Duck.class);
      }
      if (tick % 25 == 0) {
        player.send(new Score(tick));
        player.send(new Score(tick + 1));
      }
      if (tick % 60 == 0) {
        ducks.get(1).setOwner(tick % 120 == 0 ? player : null);
      }
    }
  }

  private static Gunner shoot(Gunner gunner, Trigger trigger, Step step) {
    if (trigger.fire()) {
      step.spawn(new Pellet(gunner.at()));
    }
    return gunner;
  }

  private static Pellet fly(Pellet pellet, Step step) {
    if (pellet.at().y() > 10) {
      step.remove();
    }
    return new Pellet(pellet.at().plus(new Vec2(0, 0.2f)));
  }

  private static Duck swim(Duck duck, Step step) {
    return new Duck(duck.at().plus(new Vec2(0.03f, 0)));
  }
}
