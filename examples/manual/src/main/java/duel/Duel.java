package duel;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.Axis;
import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.game.Entity;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import java.util.function.Consumer;

/** The game that the pages on records, motors, entities, events and messages are about. */
public final class Duel {
  public record Move(@Axis Vec2 stick, Vec2 aim, @Press boolean shoot, @Press boolean launch) {}

  public record Fighter(
      @Position @Quantized(step = 0.01) Vec2 position, int health, @OwnerOnly int rockets) {}

  public record Rocket(@Position @Quantized(step = 0.01) Vec2 position, Vec2 velocity, int fuse) {}

  public record Score(int hits) {}

  public record Shot(Vec2 aim) {}

  public record Chat(@MaxLength(200) String text) {}

  public static final Game<Move> GAME =
      Game.builder("duel", Move.class)
          .entity(Fighter.class, () -> Duel::fight)
          .autonomous(Rocket.class, () -> Duel::fly)
          .entity(Score.class)
          .event(Shot.class)
          .message(Chat.class)
          .build();

  private Duel() {}

  static Fighter fight(Fighter fighter, Move move, Step step) {
    Vec2 position = fighter.position().plus(move.stick().times(5 * step.dt()));
    if (move.shoot()) {
      step.emit(new Shot(move.aim()));
    }
    boolean launching = move.launch() && fighter.rockets() > 0;
    if (launching) {
      step.spawn(new Rocket(position, move.aim().minus(position).normalized().times(20), 60));
    }
    return new Fighter(position, fighter.health(), fighter.rockets() - (launching ? 1 : 0));
  }

  static Rocket fly(Rocket rocket, Step step) {
    if (rocket.fuse() == 0) {
      step.remove();
    }
    Vec2 position = rocket.position().plus(rocket.velocity().times(step.dt()));
    return new Rocket(position, rocket.velocity(), rocket.fuse() - 1);
  }

  public static GameServerBuilder<Move> server() {
    return GameServer.builder(GAME)
        .interestRadius(40)
        .onStart(world -> world.spawn(new Score(0)))
        .onJoin(player -> player.spawn(new Fighter(Vec2.ZERO, 100, 3)))
        .onEvent(Shot.class, Duel::judge)
        .onMessage(Chat.class, (player, chat) -> player.world().broadcast(chat));
  }

  public static GameServerBuilder<Move> serverWithHiddenRockets() {
    return GameServer.builder(GAME)
        .interestRadius(40)
        .visibility((player, entity) -> !(entity.state() instanceof Rocket))
        .onJoin(player -> player.spawn(new Fighter(Vec2.ZERO, 100, 3)));
  }

  public static void congratulate(GameClient<Move> client) {
    client.send(new Chat("Good game!"));
  }

  static void judge(ServerEntity<?> gun, Shot shot) {
    Player shooter = gun.player();
    for (Entity<Fighter> seen : shooter.rewind(Fighter.class)) {
      ServerEntity<Fighter> target = gun.world().find(seen.id(), Fighter.class);
      if (target != null && target != gun && seen.state().position().distance(shot.aim()) < 0.5f) {
        Fighter now = target.state();
        target.set(new Fighter(now.position(), now.health() - 10, now.rockets()));
      }
    }
  }

  public static GameClientBuilder<Move> client(Consumer<String> show) {
    return GameClient.builder(GAME)
        .onEvent(Shot.class, shot -> show.accept("bang at " + shot.event().aim()))
        .onCancel(Shot.class, shot -> show.accept("that shot never happened"))
        .onMessage(Chat.class, chat -> show.accept(chat.text()));
  }
}
