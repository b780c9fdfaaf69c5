package dev.netcode.fuzz;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.fuzz.FuzzGame.Bag;
import dev.netcode.fuzz.FuzzGame.Dart;
import dev.netcode.fuzz.FuzzGame.Hero;
import dev.netcode.fuzz.FuzzGame.Lift;
import dev.netcode.fuzz.FuzzGame.Move;
import dev.netcode.fuzz.FuzzGame.Note;
import dev.netcode.fuzz.FuzzGame.Sign;
import dev.netcode.game.GameFault;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.LocalServer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A short match of two clients, of which one has its datagrams damaged in one direction. */
final class FuzzMatch {
  private static final int MAX_FRAMES = 150;
  private static final long FRAME_NANOS = 16_666_667;

  private final List<GameFault> faults = new ArrayList<>();
  private long nowNanos;

  /** Returns how many datagrams were refused as malformed. */
  long run(byte[] data, boolean upward) {
    ByteBuffer script = ByteBuffer.wrap(data);
    LocalServer network = LocalServer.offline(() -> nowNanos);
    try (GameServer<Move> server = server(network);
        GameClient<Move> bystander =
            GameClient.builder(FuzzGame.GAME).onFault(faults::add).build(network.connect());
        GameClient<Move> victim =
            GameClient.builder(FuzzGame.GAME)
                .onTick(report -> {})
                .onDisconnect(why -> {})
                .build(new Tampering(network.connect(), script, upward))) {
      for (int frame = 0, after = 0; frame < MAX_FRAMES && after < 8; frame++) {
        after += script.hasRemaining() ? 0 : 1;
        nowNanos += FRAME_NANOS;
        server.update();
        play(bystander, frame);
        play(victim, frame);
      }
      if (!faults.isEmpty()) {
        throw faults.get(0);
      }
      if (bystander.state() != ConnectionState.CONNECTED
          || bystander.stats().malformedDatagrams() > 0) {
        throw new AssertionError("the bystander suffered: " + bystander.stats());
      }
      return victim.stats().malformedDatagrams() + server.stats().drops().get("malformed-payload");
    }
  }

  private GameServer<Move> server(LocalServer network) {
    return GameServer.builder(FuzzGame.GAME)
        .interestRadius(50)
        .onFault(faults::add)
        .onStart(world -> world.spawn(new Lift(Vec3.ZERO, Quat.IDENTITY, "lift")))
        .onStart(world -> world.spawn(new Sign("", List.of(), 0, Bag.of(0))))
        .onJoin(
            player ->
                player.spawn(
                    new Hero(
                        Vec3.ZERO,
                        0,
                        player.world().entities(Lift.class).get(0).id(),
                        0,
                        FuzzGame.Tool.HAND,
                        FuzzGame.stance(0),
                        Bag.of(player.id() + 1))))
        .onEvent(FuzzGame.Bang.class, (hero, bang) -> hero.player().rewind(Hero.class))
        .onMessage(Note.class, (player, note) -> player.trySend(note))
        .onTick(FuzzMatch::rewriteSign)
        .build(network);
  }

  private static void rewriteSign(ServerWorld world) {
    if (world.tick() % 20 == 0) {
      world
          .entities(Sign.class)
          .get(0)
          .set(new Sign("t" + world.tick(), List.of(world.tick()), 0.5, Bag.of(world.tick())));
    }
    for (ServerEntity<Hero> entity :
        world.tick() % 7 == 0 ? world.entities(Hero.class) : List.<ServerEntity<Hero>>of()) {
      Hero hero = entity.state();
      entity.set(
          new Hero(
              hero.position(),
              hero.yaw(),
              hero.platform(),
              hero.secret(),
              hero.tool(),
              hero.stance(),
              Bag.of(world.tick())));
    }
  }

  private static void play(GameClient<Move> client, int frame) {
    client.update(
        new Move(
            1,
            frame * 7,
            frame % 5 == 0,
            frame % 3 == 0 ? FuzzGame.Tool.ROPE : FuzzGame.Tool.SPADE,
            frame,
            FuzzGame.stance(frame),
            Set.of(FuzzGame.Tool.ROPE)));
    if (frame % 9 == 3) {
      client.trySend(new Note("é" + frame, new byte[frame * 11], Quat.IDENTITY, Bag.of(frame / 9)));
      client.sendUnreliable(new Note("", new byte[3], Quat.IDENTITY, Bag.of(1)));
    }
    for (Class<?> kind : List.of(Hero.class, Dart.class, Lift.class, Sign.class)) {
      for (EntityView<?> entity : client.entities(kind)) {
        if (entity.rendered() == null
            || entity.simulated() == null
            || entity.authoritative() == null) {
          throw new AssertionError(entity + " has no state");
        }
        if (entity.rendered() instanceof Hero hero) {
          hero.bag().requireBounds();
        }
      }
    }
  }
}
