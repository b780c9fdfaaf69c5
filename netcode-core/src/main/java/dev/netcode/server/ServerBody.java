package dev.netcode.server;

import dev.netcode.catalog.EntityKind;
import dev.netcode.field.EntityId;
import dev.netcode.replication.ReplicatedEntity;
import dev.netcode.simulation.EntityIdentity;
import dev.netcode.simulation.FaultReporter;
import org.jspecify.annotations.Nullable;

/**
 * An entity on the server, with its owner and its controller. Only {@link EntityStore} changes it.
 */
final class ServerBody<S> extends ReplicatedEntity<S>
    implements ServerEntity<S>, FaultReporter.Subject {
  final EntityStore entities;
  @Nullable Player owner;
  @Nullable Player controller;
  boolean hasBeenControlledAlone;

  ServerBody(EntityStore entities, EntityIdentity identity, EntityKind<S> kind, S state) {
    super(identity, kind, state);
    this.entities = entities;
  }

  @Override
  public void set(S state) {
    entities.overwrite(this, state, false);
  }

  @Override
  public void teleport(S state) {
    entities.overwrite(this, state, true);
  }

  @Override
  public void remove() {
    entities.remove(this);
  }

  @Override
  public void emit(Object event) {
    entities.emit(this, event);
  }

  @Override
  public void setInput(Object input) {
    entities.bots.drive(this, input);
  }

  @Override
  public void setOwner(@Nullable Player newOwner) {
    entities.setOwner(this, newOwner);
  }

  @Override
  public ServerWorld world() {
    return entities.serverWorld;
  }

  @Override
  public @Nullable Player player() {
    return controller != null ? controller : owner;
  }

  @Override
  public EntityId entity() {
    return id();
  }
}
