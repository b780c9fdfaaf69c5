package dev.netcode.server;

import dev.netcode.catalog.Kind;
import dev.netcode.field.EntityId;
import dev.netcode.replication.Replica;
import dev.netcode.simulation.Faults;
import dev.netcode.simulation.Identity;
import org.jspecify.annotations.Nullable;

/** A server's entity, with whom it belongs to. */
final class ServerBody<S> extends Replica<S> implements ServerEntity<S>, Faults.Suspect {
  final Entities entities;
  @Nullable Player owner;
  @Nullable Player controller;

  ServerBody(Entities entities, Identity identity, Kind<S> kind, S state) {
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
  public void emit(Record event) {
    entities.emit(this, event);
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
