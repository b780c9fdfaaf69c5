package dev.netcode.lab.yard;

import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.game.Game;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;

/** The server spawns an entity, has it emit, and names it in a message. Both hooks find it. */
final class Gifts extends Feature {
  private static final int SHORT_QUEUE_BYTES = 1_000;

  /** It has no position, so everyone gets it. */
  record Gift(long lastTick) {}

  record Rustle(boolean exacting) {}

  record Label(EntityId gift, boolean exacting) {}

  Gifts(Referee referee) {
    super(referee);
  }

  static void declare(Game.Builder<Move> game) {
    game.entity(Gift.class).event(Rustle.class).message(Label.class);
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server.onTick(this::give);
  }

  @Override
  public void clientJoining(MatchClient<Move> client, GameClientBuilder<Move> builder) {
    builder
        .onEvent(
            Rustle.class,
            rustle -> find(client, rustle.entity(), rustle.event().exacting(), "An event"))
        .onMessage(
            Label.class,
            label -> find(client, label.gift(), label.exacting() && canWait(client), "A message"));
  }

  private void give(ServerWorld world) {
    for (ServerEntity<Gift> gift : world.entities(Gift.class)) {
      if (world.tick() >= gift.state().lastTick()) {
        gift.remove();
      }
    }
    if (aboutEvery(0.7)) {
      ServerEntity<Gift> gift = world.spawn(new Gift(world.tick() + settings.tickRate()));
      gift.emit(new Rustle(referee.isExacting()));
      for (Player player : world.players()) {
        // Behind a large parcel the label may come after the gift has gone.
        boolean prompt = player.stats().queuedMessageBytes() < SHORT_QUEUE_BYTES;
        player.send(new Label(gift.id(), referee.isExacting() && prompt));
      }
    }
  }

  /** A message waits 250 ms at most, less a frame, however far behind the drawing is. */
  private static boolean canWait(MatchClient<Move> client) {
    return client.game().stats().viewDelayMillis() < 200;
  }

  /** On a bad link an event or a message may rightly give up waiting for its entity. */
  private void find(MatchClient<Move> client, EntityId gift, boolean exacting, String hook) {
    if (exacting
        && referee.hasRoomToSpare(client)
        && client.game().find(gift, Gift.class) == null) {
      referee.foul("%s hook of %s did not find its entity on a good link.", hook, client);
    }
  }
}
