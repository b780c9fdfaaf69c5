package dev.netcode.client;

import dev.netcode.acks.Acks;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.field.EntityId;
import dev.netcode.input.ViewClaim;
import dev.netcode.prediction.AuthoritativeSnapshot;
import dev.netcode.prediction.CorrectionReporter;
import dev.netcode.prediction.EventLedger;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.prediction.PredictedWorld;
import dev.netcode.prediction.PredictionLifecycle;
import dev.netcode.prediction.Reconciler;
import dev.netcode.protocol.ClientSession;
import dev.netcode.replication.ReceivedEntityTable;
import dev.netcode.replication.SnapshotReader;
import dev.netcode.simulation.SimulatedWorld;
import dev.netcode.simulation.UpdateGuard;
import dev.netcode.smoothing.RenderFrame;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Creates the parts of a client, and runs them in order once a frame: take the input, read the
 * network, predict, reconcile, send, and run the hooks.
 */
final class ClientLoop<I> implements Receiver {
  private static final Logger LOG = LoggerFactory.getLogger(GameClient.class);
  private static final long WHOLE_SNAPSHOT_WAIT_NANOS = 250_000_000;

  final RenderFrame frame;
  final ClientClocks clocks;
  final Scene scene;
  final ClientSession<I> session;
  final Reconciler<I> reconciler;
  final CorrectionReporter reporter;
  final ServerSilenceDetector watch;
  final PredictionLifecycle bodies;
  final PredictedWorld<I> predicted;
  private final Catalog<I> catalog;
  private final ClientTransport transport;
  private final ClientHooks hooks;
  private final boolean reporting;
  private final boolean hearsDisconnect;
  private final MessagePlayback messages;
  private final SimulatedWorld<PredictedBody<?>> world;
  private final DelayedWorld delayed;
  private final boolean needsWholeSnapshots;
  final boolean decodingEntities;
  private final ViewClaim viewClaim = new ViewClaim();
  final EventPlayback events;
  @Nullable Disconnect disconnect;
  private boolean unsent;

  ClientLoop(
      Catalog<I> catalog,
      ClientSettings settings,
      ClientTransport transport,
      UpdateGuard guard,
      ClientHooks hooks) {
    this.catalog = catalog;
    this.transport = transport;
    this.hooks = hooks;
    watch = new ServerSilenceDetector(settings, transport);
    reporting = !settings.onTick.isEmpty();
    hearsDisconnect = !settings.onDisconnect.isEmpty();
    frame = new RenderFrame(settings.smoothingHalfLifeNanos, settings.snapDistance);
    world = new SimulatedWorld<>(catalog);
    // Only datagrams and overlays change a delayed entity, except that platforms move on each tick.
    if (!catalog.hasRiders()) {
      world.expectNoticeOfReadOnlyChanges();
    }
    scene = new Scene(catalog, world, settings.historyTicks, frame, hooks, guard);
    EventLedger ledger = new EventLedger(catalog, hooks);
    reporter = new CorrectionReporter(reporting, !catalog.worldMotors().isEmpty());
    bodies = scene.predictions;
    ReceivedEntityTable remotes = new ReceivedEntityTable(scene.router);
    delayed = new DelayedWorld(scene, remotes, catalog.ticksPerSnapshot(), settings.historyTicks);
    needsWholeSnapshots = catalog.hasInteractions() && settings.decodingEntities;
    predicted = new PredictedWorld<>(catalog, world, bodies, delayed, ledger, hooks.faults, frame);
    reconciler = new Reconciler<>(predicted, ledger, reporter, scene, frame);
    SnapshotReader entities =
        new SnapshotReader(catalog, remotes, scene.parts, settings.measuringFields);
    events = new EventPlayback(catalog, ledger, hooks, scene, bodies);
    messages = new MessagePlayback(catalog, hooks, scene, remotes);
    decodingEntities = settings.decodingEntities;
    clocks = new ClientClocks(catalog, settings);
    session =
        new ClientSession<>(
            catalog, transport, settings.bytesPerSecond, entities, events.inbox, messages, clocks);
    session.joinMatch(settings.match);
    session.controlled.usePredictions(bodies::find);
    if (!settings.onTransfer.isEmpty()) {
      session.channel.observeTransfers(
          catalog.messages(),
          transfer ->
              hooks.faults.call("The onTransfer hook", settings.onTransfer, transfer, hooks.tick));
    }
    if (!settings.decodingEntities) {
      session.ignoreEntities();
    }
    if (settings.measuringFields) {
      session.controlled.measureFields();
    }
  }

  boolean isPlaying() {
    return clocks.prediction.isStarted();
  }

  void update(I input) {
    if (disconnect != null) {
      return;
    }
    if (isPlaying()) {
      // The player made this input while the previous frame was on screen.
      session.inputs.frame(input, viewClaim);
    }
    transport.poll(this);
    if (disconnect != null) {
      return;
    }
    session.deliverMessages();
    frame.nowNanos = transport.nanoTime();
    Disconnect stalled = watch.check(frame.nowNanos, isPlaying());
    if (stalled != null) {
      transport.close();
      closed(stalled);
    } else if (isPlaying() || start(input)) {
      advanceView();
      predict();
      present();
    } else if (transport.state() == ConnectionState.CONNECTED) {
      session.greet(frame.nowNanos);
      transport.flush();
    }
  }

  @Override
  public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
    watch.heard(arrivalNanos);
    world.readOnlyChanged();
    session.read(bytes, offset, length, arrivalNanos);
  }

  @Override
  public void closed(Disconnect why) {
    messages.flush();
    session.channel.end();
    disconnect = session.explain(why);
    if (!hearsDisconnect) {
      LOG.warn("Disconnected. {}", disconnect);
    }
    hooks.disconnected(disconnect);
  }

  private boolean start(I input) {
    AuthoritativeSnapshot pending = session.pending();
    Acks acks = session.channel.acks();
    if (pending == null || !clocks.view.isStarted() || !acks.hasRoundTrip()) {
      return false;
    }
    clocks.startPrediction(acks.roundTripNanos(), frame.nowNanos);
    advanceView();
    AuthoritativeSnapshot first = authority(pending);
    predicted.playerId = session.playerId();
    scene.playerId = session.playerId();
    predicted.probe.starting(first.tick(), dueTick());
    reconciler.start(first, dueTick(), catalog.input().blank());
    publish();
    if (decodingEntities) {
      messages.startHolding();
    }
    updateViewClaim();
    session.inputs.frame(input, viewClaim);
    return true;
  }

  private void advanceView() {
    clocks.view.advance(frame.nowNanos);
    frame.viewSkippedFrom = clocks.view.skipped() ? frame.viewTick : Double.NaN;
    frame.viewTick = clocks.view.tick();
    frame.number++;
  }

  /** Returns the description of the frame that is on screen, which goes with the next input. */
  ViewClaim viewClaim() {
    return viewClaim;
  }

  private void updateViewClaim() {
    viewClaim.viewTick = frame.viewTick;
    long before = (long) Math.floor(ViewClaim.rounded(frame.viewTick) / catalog.ticksPerSnapshot());
    long held = decodingEntities ? scene.parts.nextWhole(before) - (before + 1) : 0;
    viewClaim.heldSnapshot = (int) Math.max(Integer.MIN_VALUE, held);
    viewClaim.predictedTick = scene.showsPredictedTargets() ? frame.predictedTick() : Double.NaN;
  }

  private void predict() {
    if (clocks.prediction.advance(frame.nowNanos)) {
      scene.correcting();
      jump();
      runTo(clocks.prediction.tick());
      scene.corrected(true);
    } else if (clocks.prediction.skippedTicks() > 0) {
      runTo(clocks.prediction.tick() - clocks.prediction.skippedTicks());
      scene.correcting();
      runTo(clocks.prediction.tick());
      scene.corrected(true);
    } else {
      runTo(clocks.prediction.tick());
    }
    if (unsent) {
      unsent = false;
      session.sendInputs(clocks.prediction.marginTicks(), frame.nowNanos);
      transport.flush();
    }
  }

  private void jump() {
    // The jump stops one tick short. Otherwise a client that stalls in every frame would never
    // predict or send.
    long lastTick = dueTick() - 1;
    predicted.probe.jumping(lastTick);
    reconciler.jumpTo(lastTick);
    session.inputs.jumped();
    reconcileIfNotAfter(Long.MAX_VALUE);
    publish();
  }

  /** Runs the ticks up to a moment, which predicted entities are then drawn a tick behind. */
  private void runTo(double moment) {
    long lastTick = (long) Math.floor(moment);
    frame.tickShare = (float) (moment - (double) lastTick);
    while (reconciler.tick() < lastTick) {
      runTick(reconciler.tick() + 1, dueTick());
      unsent = true;
    }
  }

  private void runTick(long tick, long dueTick) {
    hooks.tick = tick;
    predicted.probe.predicting(tick);
    I input = nextInput(tick);
    session.inputs.readViewClaim(delayed.claimOf(tick));
    reconciler.predict(input, session.inputs.press());
    clocks.prediction.sent(tick, frame.nowNanos);
    // After a long frame the newest snapshot may be ahead of this tick but not of the frame's last.
    // Waiting until one tick is replayed leaves two states to draw between.
    if (!awaitsWholeSnapshot()) {
      reconcileIfNotAfter(tick == dueTick ? Long.MAX_VALUE : tick - 1);
    }
    publish();
    if (tick % catalog.ticksPerSnapshot() == 0) {
      ClientEntity<?> controlled = scene.controlled();
      session.controlled.claim(
          tick / catalog.ticksPerSnapshot(), controlled == null ? null : controlled.body());
    }
    if (reporting) {
      hooks.ticked(reporter.report(tick));
    }
    reporter.nextTick();
  }

  /** An input that its own record refuses once it is rounded is blank, here as on the server. */
  private I nextInput(long tick) {
    try {
      return session.inputs.nextTick(tick);
    } catch (MalformedException refusal) {
      hooks.faults.report(
          "The input's constructor, which must accept rounded values,",
          EntityId.NONE,
          tick,
          refusal);
      return catalog.input().blank();
    }
  }

  /**
   * Entities that act on each other must all be taken from one snapshot, so a part of one will not
   * do.
   */
  private boolean awaitsWholeSnapshot() {
    AuthoritativeSnapshot pending = session.pending();
    return needsWholeSnapshots
        && pending != null
        && !scene.parts.isWhole(pending.tick() / catalog.ticksPerSnapshot())
        && pending.tick() - reconciler.reconciledTick()
            < catalog.toTicks(WHOLE_SNAPSHOT_WAIT_NANOS);
  }

  /** Reconciles at most once a tick, so that each tick's report has one outcome. */
  private void reconcileIfNotAfter(long tick) {
    AuthoritativeSnapshot pending = session.pending();
    if (pending != null && pending.tick() <= tick && !reporter.hasOutcome()) {
      predicted.probe.reconciling(pending.tick());
      reconciler.reconcile(authority(pending));
      predicted.probe.reconciled();
    }
  }

  private void publish() {
    frame.number++;
    reconciler.publish();
    scene.ticked();
  }

  private AuthoritativeSnapshot authority(AuthoritativeSnapshot pending) {
    session.reconciled();
    scene.overlays.answer(pending);
    boolean complete = scene.parts.isComplete(pending.tick() / catalog.ticksPerSnapshot());
    scene.router.addPredicted(pending, complete, reconciler.reconciledTick(), bodies);
    return pending;
  }

  private void present() {
    scene.appearDue();
    events.playDue();
    messages.playDue(reconciler.reconciledTick());
    scene.disappearDue();
    scene.overlays.expire();
    updateViewClaim();
  }

  private long dueTick() {
    return (long) Math.floor(clocks.prediction.tick());
  }
}
