package dev.netcode.testkit.report;

import dev.netcode.catalog.Kind;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.math.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A client's view of an entity of any kind, with the means to read its position. */
record Sighting<S>(Kind<S> kind, EntityView<S> view) {
  static @Nullable Sighting<?> ofControlled(GameClient<?> client, List<Kind<?>> kinds) {
    return find(client, kinds, null);
  }

  static @Nullable Sighting<?> of(GameClient<?> client, List<Kind<?>> kinds, EntityId id) {
    return find(client, kinds, id);
  }

  boolean hasPosition() {
    return kind.schema().hasPosition();
  }

  Vec3 predicted() {
    return kind.schema().position(view.simulated());
  }

  Vec3 authoritative() {
    return kind.schema().position(view.authoritative());
  }

  Vec3 drawn() {
    return kind.schema().position(view.rendered());
  }

  private static @Nullable Sighting<?> find(
      GameClient<?> client, List<Kind<?>> kinds, @Nullable EntityId id) {
    for (Kind<?> kind : kinds) {
      Sighting<?> found = find(client, kind, id);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private static <S> @Nullable Sighting<S> find(
      GameClient<?> client, Kind<S> kind, @Nullable EntityId id) {
    Class<S> type = kind.schema().type();
    EntityView<S> view = id == null ? client.controlled(type) : client.find(id, type);
    return view == null ? null : new Sighting<>(kind, view);
  }
}
