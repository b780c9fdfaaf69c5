package dev.netcode.testkit.report;

import dev.netcode.catalog.EntityKind;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.math.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A client's view of an entity of any kind, with the means to read its position. */
record ObservedView<S>(EntityKind<S> kind, EntityView<S> view) {
  static @Nullable ObservedView<?> ofControlled(GameClient<?> client, List<EntityKind<?>> kinds) {
    return find(client, kinds, null);
  }

  static @Nullable ObservedView<?> of(
      GameClient<?> client, List<EntityKind<?>> kinds, EntityId id) {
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

  private static @Nullable ObservedView<?> find(
      GameClient<?> client, List<EntityKind<?>> kinds, @Nullable EntityId id) {
    for (EntityKind<?> kind : kinds) {
      ObservedView<?> found = find(client, kind, id);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private static <S> @Nullable ObservedView<S> find(
      GameClient<?> client, EntityKind<S> kind, @Nullable EntityId id) {
    Class<S> type = kind.schema().type();
    EntityView<S> view = id == null ? client.controlled(type) : client.find(id, type);
    return view == null ? null : new ObservedView<>(kind, view);
  }
}
