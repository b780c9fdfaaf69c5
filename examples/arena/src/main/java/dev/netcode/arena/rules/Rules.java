package dev.netcode.arena.rules;

import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;

/** The whole game on one page: what travels, and what the server does about it. */
public final class Rules {
  public static final int TICK_RATE = 60;
  public static final int MAX_PLAYERS = 8;

  public static final Game<Controls> GAME =
      Game.builder("arena 1", Controls.class)
          .tickRate(TICK_RATE)
          .entity(Fighter.class, FighterMotor::new)
          .autonomous(Rocket.class, () -> Rocket::fly)
          .autonomous(Platform.class, () -> Platform::shuttle)
          .predictEverywhere(Platform.class)
          .entity(Pickup.class)
          .entity(Round.class)
          .event(Shot.class)
          .event(Rocket.Blast.class)
          .event(Combat.Wound.class)
          .message(Referee.Join.class)
          .message(Chat.Say.class)
          .message(Chat.Line.class)
          .build();

  private Rules() {}

  /** Returns the server of one match, still without a transport. */
  public static GameServerBuilder<Controls> server() {
    Chat chat = new Chat();
    Absentees absentees = new Absentees();
    return GameServer.builder(GAME)
        .maxPlayers(MAX_PLAYERS)
        .onStart(Level::furnish)
        .onMessage(Referee.Join.class, absentees::join)
        .onMessage(Chat.Say.class, chat::relay)
        .onEvent(Shot.class, Combat::resolveShot)
        .onEvent(Rocket.Blast.class, Combat::resolveBlast)
        .onTick(Combat::burn)
        .onTick(Pickup::handOut)
        .onTick(Referee::respawn)
        .onTick(Referee::keepTime)
        .onLeave((player, why) -> absentees.remember(player))
        .onLeave((player, why) -> chat.farewell(player));
  }
}
