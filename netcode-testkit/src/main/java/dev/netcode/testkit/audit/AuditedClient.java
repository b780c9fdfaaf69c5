package dev.netcode.testkit.audit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.Internals;
import dev.netcode.bridge.PredictionProbe;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.server.ServerWorld;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ConnectionState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One client of a match: its audits, and what they all need to know about it. */
public final class AuditedClient {
  public final OutcomeCounts outcomes = new OutcomeCounts();
  final GameModel<?> model;
  final ServerHistory history;
  final ClientTransport transport;
  final DeliveryEvidence evidence;
  final int index;
  final List<ClientAudit> audits = new ArrayList<>();

  /** One for each kind, or none if this client was built from a game with other kinds. */
  final List<PoseMath<?>> poses;

  private final MatchAudits match;
  private @Nullable GameClient<?> game;
  private @Nullable ClientInspection inspection;

  public AuditedClient(
      MatchAudits match, int index, ClientTransport transport, GameClientBuilder<?> builder) {
    this.match = match;
    this.index = index;
    this.transport = transport;
    model = match.model;
    history = match.history;
    evidence = new DeliveryEvidence(this);
    GameModel<?> own = new GameModel<>(builder.game());
    poses = typesOf(own).equals(typesOf(model)) ? match.poses : List.of();
    builder.onTick(outcomes::add);
    if (!match.enabled) {
      return;
    }
    audits.addAll(List.of(new SceneAudit(this), new EventAudit(this, match.events, builder, own)));
    if (match.knowsPlayers) {
      // The evidence comes first, because the audits read it.
      audits.add(0, evidence);
      audits.addAll(
          List.of(
              new MessageAudit(this, builder),
              new PressAudit(this),
              new DrawingAudit(this),
              new OverlayAudit(this),
              new RewindAudit(this),
              new ViewAudit(this),
              new EventTimingAudit(this, builder, own),
              new MessageTimingAudit(this, builder, own)));
    }
    builder.onTick(report -> audits.forEach(audit -> audit.ticked(report)));
    for (EntityType<?> kind : own.kinds()) {
      builder.onAppear(kind.type(), view -> audits.forEach(audit -> audit.appeared(kind, view)));
      builder.onDisappear(
          kind.type(), (view, why) -> audits.forEach(audit -> audit.disappeared(view, why)));
    }
  }

  /** Starts auditing the client that was built. The server knows it by the address, if any. */
  public void start(GameClient<?> built, @Nullable String address) {
    game = built;
    inspection = Internals.ofClient(built);
    if (match.enabled) {
      audits.add(new ReconcileAudit(this));
    }
    for (ClientAudit audit : audits) {
      if (audit instanceof PredictionProbe probe) {
        inspection.addProbe(probe);
      }
    }
    match.add(this, address);
  }

  public void frameStarting(Object input, boolean playingScript) {
    for (int at = 0; at < audits.size(); at++) {
      audits.get(at).frameStarting(input, playingScript);
    }
  }

  public void scripted(Object input) {
    audits.forEach(audit -> audit.scripted(input));
  }

  public void frameEnded(Object input) {
    for (int at = 0; at < audits.size(); at++) {
      audits.get(at).frameEnded(input);
    }
  }

  public ClientInspection inspection() {
    return Objects.requireNonNull(inspection);
  }

  @Override
  public String toString() {
    return "client " + index;
  }

  GameClient<?> game() {
    return Objects.requireNonNull(game);
  }

  ServerWorld world() {
    return match.host.world();
  }

  long nowNanos() {
    return match.host.nowNanos();
  }

  void fail(String message) {
    match.host.reportFailure(message);
  }

  /** Says whether its connection lasts. A client that has crashed never learns of its own end. */
  boolean isOpen() {
    return transport.state() != ConnectionState.CLOSED;
  }

  private static List<?> typesOf(GameModel<?> game) {
    return game.kinds().stream().map(EntityType::type).toList();
  }
}
