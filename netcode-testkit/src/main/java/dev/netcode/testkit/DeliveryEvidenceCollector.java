package dev.netcode.testkit;

import dev.netcode.client.GameClientBuilder;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps each client's {@link DeliveryEvidence} up to date. It comes before the audits that read
 * them.
 */
final class DeliveryEvidenceCollector<I> implements Audit<I> {
  private final Map<String, DeliveryEvidence> byAddress = new HashMap<>();

  @Override
  public void serverStarting(Match<I> match, GameServerBuilder<I> server) {
    server.onTick(
        world -> {
          for (Player player : world.players()) {
            DeliveryEvidence witness = byAddress.get(player.address());
            if (witness != null) {
              witness.attach(player);
            }
          }
        });
    server.onLeave(
        (player, why) -> {
          match.history.outdated = true;
          byAddress.values().forEach(witness -> witness.detach(player));
        });
  }

  @Override
  public void clientJoining(MatchClient<I> client, GameClientBuilder<I> builder) {
    byAddress.put(client.link().address(), client.witness);
  }

  @Override
  public void frameEnded(MatchClient<I> client, I input) {
    client.witness.drawn();
  }
}
