package dev.netcode.client;

import dev.netcode.game.GameFault;
import dev.netcode.protocol.SendLimits;
import dev.netcode.report.Emitted;
import dev.netcode.report.TickReport;
import dev.netcode.report.Transfer;
import dev.netcode.simulation.HooksByType;
import dev.netcode.transport.Disconnect;
import java.util.List;
import java.util.function.Consumer;

/**
 * The values of a {@link GameClientBuilder}. Each is immutable, so a shallow copy is independent.
 */
final class ClientSettings implements Cloneable {
  String match = "";
  int historyTicks;
  long extraLeadNanos;
  long smoothingHalfLifeNanos = 50_000_000;
  double snapDistance = 5;
  int bytesPerSecond = SendLimits.DEFAULT_BYTES_PER_SECOND;
  long joinTimeoutNanos = 30_000_000_000L;
  long stallTimeoutNanos = 120_000_000_000L;
  boolean measuringFields;
  boolean decodingEntities = true;
  List<Consumer<TickReport>> onTick = List.of();
  List<Consumer<Disconnect>> onDisconnect = List.of();
  List<Consumer<GameFault>> onFault = List.of();
  List<Consumer<Transfer>> onTransfer = List.of();
  HooksByType<ClientEntity<?>> onAppear = HooksByType.none();
  HooksByType<ClientEntity<?>> onDisappear = HooksByType.none();
  HooksByType<Emitted<?>> onEvent = HooksByType.none();
  HooksByType<Emitted<?>> onConfirm = HooksByType.none();
  HooksByType<Emitted<?>> onCancel = HooksByType.none();
  HooksByType<Object> onMessage = HooksByType.none();

  ClientSettings copy() {
    try {
      return (ClientSettings) clone();
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
