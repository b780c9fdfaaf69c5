package dev.netcode.testkit.audit;

import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.field.EntityId;
import dev.netcode.report.Emitted;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes what happens on a match's server to the audits of its clients, and judges its drains. */
public final class MatchAudits {
  /** What the audits need of their match. */
  public interface MatchAccess {
    ServerWorld world();

    long nowNanos();

    void reportFailure(String message);
  }

  public final ServerHistory history;
  final MatchAccess host;
  final GameModel<?> model;
  final boolean enabled;
  final boolean knowsPlayers;
  final List<PoseMath<?>> poses;
  final EventAudit.EmittedEvents events = new EventAudit.EmittedEvents();
  private final List<AuditedClient> clients = new ArrayList<>();
  private final Map<String, AuditedClient> byAddress = new HashMap<>();
  private List<Convergence> converging = List.of();

  /** Over UDP most audits are off, because a proxy hides which client a player's address means. */
  public MatchAudits(MatchAccess host, GameModel<?> model, boolean enabled, boolean overUdp) {
    this.host = host;
    this.model = model;
    this.enabled = enabled;
    knowsPlayers = enabled && !overUdp;
    history = new ServerHistory(model, enabled);
    poses = model.kinds().stream().<PoseMath<?>>map(kind -> new PoseMath<>(kind)).toList();
  }

  public void addHooks(GameServerBuilder<?> server) {
    if (enabled) {
      server.onEmit(this::emitted);
    }
    if (knowsPlayers) {
      server.onTick(
          world ->
              world.players().forEach(player -> tell(player, audit -> audit.serverTicked(player))));
      server.onReady(player -> tell(player, ClientAudit::playerReady));
      server.onTransfer(
          (player, message) -> tell(player, audit -> audit.serverTransferred(message)));
      server.onLeave(
          (player, why) -> {
            history.markOutdated();
            clients.forEach(client -> client.evidence.detach(player));
            tell(player, audit -> audit.playerLeft(why));
          });
    }
  }

  public void beginDrain() {
    converging = clients.stream().map(Convergence::new).toList();
    tellAll(ClientAudit::draining);
    history.setDraining(true);
  }

  /** Says why the drain must go on, or returns null. Call it after each snapshot. */
  public @Nullable String unsettled() {
    Map<Long, Player> players = new HashMap<>();
    host.world().players().forEach(player -> players.put(player.id(), player));
    String first = null;
    for (Convergence client : converging) {
      String problem = client.problem(players);
      first = first == null ? problem : first;
    }
    for (AuditedClient client : clients) {
      for (ClientAudit audit : client.audits) {
        first = first == null ? audit.unsettled() : first;
      }
    }
    return first;
  }

  /** Runs the checks that need a drain to have succeeded. */
  public void drained() {
    tellAll(ClientAudit::drained);
  }

  void add(AuditedClient client, @Nullable String address) {
    clients.add(client);
    if (address != null) {
      byAddress.put(address, client);
    }
  }

  private void emitted(Emitted<?> event) {
    ClientAudit.EventKey key = ClientAudit.EventKey.of(event);
    events.add(key);
    if (!clients.isEmpty()) {
      ServerEntity<?> source = find(event.entity());
      tellAll(audit -> audit.serverEmitted(key, source));
    }
  }

  private @Nullable ServerEntity<?> find(EntityId id) {
    ServerEntity<?> found = null;
    for (EntityType<?> kind : model.kinds()) {
      found = found != null ? found : host.world().find(id, kind.type());
    }
    return found;
  }

  private void tell(Player player, Consumer<ClientAudit> hook) {
    AuditedClient client = byAddress.get(player.address());
    if (client != null) {
      client.audits.forEach(hook);
    }
  }

  private void tellAll(Consumer<ClientAudit> hook) {
    clients.forEach(client -> client.audits.forEach(hook));
  }
}
