package dev.netcode.testkit.report;

import dev.netcode.bridge.EntityType;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.math.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A client's view of an entity of any kind, with the means to read its position. */
record ObservedView<S>(EntityType<S> kind, EntityView<S> view) {
  static @Nullable ObservedView<?> ofControlled(GameClient<?> client, List<EntityType<?>> kinds) {
    return find(client, kinds, null);
  }

  static @Nullable ObservedView<?> of(
      GameClient<?> client, List<EntityType<?>> kinds, EntityId id) {
    return find(client, kinds, id);
  }

  boolean hasPosition() {
    return kind.hasPosition();
  }

  Vec3 predicted() {
    return kind.position(view.simulated());
  }

  Vec3 authoritative() {
    return kind.position(view.authoritative());
  }

  Vec3 drawn() {
    return kind.position(view.rendered());
  }

  private static @Nullable ObservedView<?> find(
      GameClient<?> client, List<EntityType<?>> kinds, @Nullable EntityId id) {
    for (EntityType<?> kind : kinds) {
      ObservedView<?> found = find(client, kind, id);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private static <S> @Nullable ObservedView<S> find(
      GameClient<?> client, EntityType<S> kind, @Nullable EntityId id) {
    Class<S> type = kind.type();
    EntityView<S> view = id == null ? client.controlled(type) : client.find(id, type);
    return view == null ? null : new ObservedView<>(kind, view);
  }
}
