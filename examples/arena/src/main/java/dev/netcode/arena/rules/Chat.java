package dev.netcode.arena.rules;

import dev.netcode.arena.rules.Fighter.Profile;
import dev.netcode.field.MaxLength;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.HashMap;
import java.util.Map;

/** What players say, and what the server says about them. */
public final class Chat {
  public static final int MAX_LENGTH = 60;

  // Without a limit, one player could fill everyone else's queue of messages.
  private static final int PAUSE_TICKS = Rules.TICK_RATE / 4;

  private final Map<Player, Long> quietUntilTick = new HashMap<>();

  Chat() {}

  static void announce(ServerWorld world, Profile subject, String news) {
    world.broadcast(new Line(subject, news, false));
  }

  static String oneLine(String untrusted) {
    return untrusted.replaceAll("[\\p{C}\\p{Z}]+", " ").strip();
  }

  void relay(Player player, Say say) {
    ServerEntity<Fighter> speaker = player.controlled(Fighter.class);
    long tick = player.world().tick();
    if (speaker != null && tick >= quietUntilTick.getOrDefault(player, tick)) {
      quietUntilTick.put(player, tick + PAUSE_TICKS);
      player.world().broadcast(new Line(speaker.state().profile(), oneLine(say.text()), true));
    }
  }

  void farewell(Player player) {
    quietUntilTick.remove(player);
    ServerEntity<Fighter> leaver = player.controlled(Fighter.class);
    if (leaver != null) {
      announce(player.world(), leaver.state().profile(), "left");
    }
  }

  /** A player's message to everyone. */
  public record Say(@MaxLength(MAX_LENGTH) String text) {}

  /** The server's message: what a player said or, if not {@code spoken}, what they did. */
  public record Line(Profile subject, @MaxLength(MAX_LENGTH) String text, boolean spoken) {}
}
