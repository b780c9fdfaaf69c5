package dev.netcode.server;

import dev.netcode.game.GameFault;
import dev.netcode.protocol.SendLimits;
import dev.netcode.report.Emitted;
import dev.netcode.report.Transfer;
import dev.netcode.simulation.HooksByType;
import dev.netcode.transport.Admission;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The values of a {@link GameServerBuilder}. Each is immutable, so a shallow copy is independent.
 */
final class ServerSettings implements Cloneable {
  int maxPlayers = 64;
  int bytesPerSecond = SendLimits.DEFAULT_BYTES_PER_SECOND;
  int messagesPerSecond = 300;
  int messageBytesPerSecond = 32_000;
  long rejoinNanos;
  float interestRadius = Float.POSITIVE_INFINITY;
  Map<Class<?>, Float> priorities = Map.of();
  long maxRewindNanos = 500_000_000;
  long firstTick;

  // Set for a match of a host: its name, and when its first tick was due.
  String match = "";
  @Nullable Long originNanos;
  long seed;
  boolean chains = true;
  @Nullable Admission admission;
  @Nullable BiPredicate<Player, ServerEntity<?>> visibility;
  List<Consumer<ServerWorld>> onStart = List.of();
  List<Consumer<ServerWorld>> onTick = List.of();
  List<Consumer<Long>> onTickTime = List.of();
  List<Consumer<Player>> onJoin = List.of();
  List<Consumer<Player>> onRejoin = List.of();
  List<Consumer<Player>> onReady = List.of();
  List<Consumer<Player>> onLeave = List.of();
  List<Consumer<GameFault>> onFault = List.of();
  List<Consumer<Emitted<?>>> onEmit = List.of();
  List<Consumer<Map.Entry<Player, Transfer>>> onTransfer = List.of();
  HooksByType<EntityStore.Emission> onEvent = HooksByType.none();
  HooksByType<ReceivedMessage> onMessage = HooksByType.none();

  ServerSettings copy() {
    try {
      return (ServerSettings) clone();
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** A message on its way to the hooks. */
  record ReceivedMessage(Player sender, Object message) {}
}
