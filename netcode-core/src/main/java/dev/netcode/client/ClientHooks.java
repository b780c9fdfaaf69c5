package dev.netcode.client;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.EntityKind;
import dev.netcode.catalog.RecordTypes;
import dev.netcode.field.EntityId;
import dev.netcode.prediction.EventLedger;
import dev.netcode.report.Emitted;
import dev.netcode.report.TickReport;
import dev.netcode.simulation.FaultReporter;
import dev.netcode.transport.Disconnect;

/** Calls the game's hooks, and reports what they throw. */
final class ClientHooks implements EventLedger.Listener {
  final FaultReporter faults;
  private final ClientSettings settings;
  long tick;

  ClientHooks(ClientSettings settings, int tickRate) {
    this.settings = settings;
    faults = new FaultReporter(tickRate, settings.onFault);
  }

  void ticked(TickReport report) {
    faults.call("The onTick hook", settings.onTick, report, tick);
  }

  void appeared(ClientEntity<?> entity) {
    faults.call(
        "The onAppear hook", settings.onAppear.of(entity.kind.schema().type()), entity, tick);
  }

  void disappeared(ClientEntity<?> entity) {
    faults.call(
        "The onDisappear hook", settings.onDisappear.of(entity.kind.schema().type()), entity, tick);
  }

  void message(Object message) {
    faults.call(
        "The onMessage hook", settings.onMessage.of(RecordTypes.classOf(message)), message, tick);
  }

  void disconnected(Disconnect why) {
    faults.call("The onDisconnect hook", settings.onDisconnect, why, tick);
  }

  void refused(EntityKind<?> kind, EntityId id, MalformedException refusal) {
    faults.report(
        "The constructor of "
            + kind.name()
            + ", which must accept rounded, blended and withheld values,",
        id,
        tick,
        refusal);
  }

  @Override
  public void played(Emitted<?> emitted) {
    faults.call(
        "The onEvent hook",
        settings.onEvent.of(RecordTypes.classOf(emitted.event())),
        emitted,
        tick);
  }

  @Override
  public void confirmed(Emitted<?> emitted) {
    faults.call(
        "The onConfirm hook",
        settings.onConfirm.of(RecordTypes.classOf(emitted.event())),
        emitted,
        tick);
  }

  @Override
  public void cancelled(Emitted<?> emitted) {
    faults.call(
        "The onCancel hook",
        settings.onCancel.of(RecordTypes.classOf(emitted.event())),
        emitted,
        tick);
  }
}
