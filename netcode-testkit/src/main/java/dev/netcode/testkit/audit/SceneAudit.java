package dev.netcode.testkit.audit;

import dev.netcode.bridge.EntityType;
import dev.netcode.client.Departure;
import dev.netcode.client.EntityView;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** Each view appears once and then disappears once, and render time never runs backwards. */
final class SceneAudit implements ClientAudit {

  private final AuditedClient client;
  private final Set<EntityView<?>> present = new LinkedHashSet<>();
  private double viewTick = Double.NEGATIVE_INFINITY;

  SceneAudit(AuditedClient client) {
    this.client = client;
  }

  @Override
  public void appeared(EntityType<?> kind, EntityView<?> view) {
    if (!present.add(view) || !view.isPresent()) {
      client.fail("On " + client + " an entity appeared twice: " + view);
    }
  }

  @Override
  public void disappeared(EntityView<?> view, Departure why) {
    if (!present.remove(view)) {
      client.fail("On " + client + " an absent entity disappeared: " + view);
    }
  }

  @Override
  public void frameEnded(Object input) {
    if (client.outcomes.serverTick < 0) {
      return;
    }
    double now = client.game().viewTick();
    if (!(now >= viewTick)) {
      client.fail(
          "On %s render time ran backwards: from tick %s to %s".formatted(client, viewTick, now));
    }
    viewTick = now;
  }

  @Override
  public void drained() {
    Set<EntityView<?>> listed = new HashSet<>();
    for (EntityType<?> kind : client.model.kinds()) {
      listed.addAll(client.game().entities(kind.type()));
    }
    if (!listed.equals(present)) {
      client.fail(
          "On %s the hooks disagree with the entities: they left %s, not %s"
              .formatted(client, present, listed.stream().map(Object::toString).sorted().toList()));
    }
  }
}
