package dev.netcode.testkit;

import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.GameModel;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClientBuilder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Each view appears once and then disappears once, and render time never runs backwards. */
final class SceneAudit<I> implements Audit<I> {
  private final List<Scene> scenes = new ArrayList<>();

  @Override
  public void clientJoining(MatchClient<I> client, GameClientBuilder<I> builder) {
    Scene scene = new Scene(client);
    scenes.add(client.index(), scene);
    for (EntityType<?> kind : new GameModel<>(builder.game()).kinds()) {
      builder.onAppear(kind.type(), scene::appeared);
      builder.onDisappear(kind.type(), (view, why) -> scene.disappeared(view));
    }
  }

  @Override
  public void frameEnded(MatchClient<I> client, I input) {
    scenes.get(client.index()).drawn();
  }

  @Override
  public void drained(Match<I> match) {
    scenes.forEach(Scene::compareWithLists);
  }

  private static final class Scene {
    private final MatchClient<?> client;
    private final Set<EntityView<?>> present = new LinkedHashSet<>();
    private double viewTick = Double.NEGATIVE_INFINITY;

    Scene(MatchClient<?> client) {
      this.client = client;
    }

    void appeared(EntityView<?> view) {
      if (!present.add(view) || !view.isPresent()) {
        client.match.reportFailure("On " + client + " an entity appeared twice: " + view);
      }
    }

    void disappeared(EntityView<?> view) {
      if (!present.remove(view)) {
        client.match.reportFailure("On " + client + " an absent entity disappeared: " + view);
      }
    }

    void drawn() {
      if (client.tally.serverTick < 0) {
        return;
      }
      double now = client.game().viewTick();
      if (!(now >= viewTick)) {
        client.match.reportFailure(
            "On %s render time ran backwards: from tick %s to %s".formatted(client, viewTick, now));
      }
      viewTick = now;
    }

    void compareWithLists() {
      Set<EntityView<?>> listed = new HashSet<>();
      for (EntityType<?> kind : client.match.model.kinds()) {
        listed.addAll(client.game().entities(kind.type()));
      }
      if (!listed.equals(present)) {
        throw client.match.failures.raise(
            "On %s the hooks disagree with the entities: they left %s, not %s"
                .formatted(
                    client, present, listed.stream().map(Object::toString).sorted().toList()));
      }
    }
  }
}
