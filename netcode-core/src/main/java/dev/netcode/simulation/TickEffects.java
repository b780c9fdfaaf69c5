package dev.netcode.simulation;

import dev.netcode.catalog.EntityKind;

/** Receives the results of a tick. Every call comes after the last motor has run. */
public interface TickEffects<B> {
  void changed(B body);

  <S> void spawned(B parent, EntityKind<S> kind, SpawnOrigin spawnOrigin, int spawnKey, S state);

  void removed(B body);

  /** Takes an event as it is after a trip over the wire, and its bytes. */
  void emitted(B body, Object event, byte[] encoded);
}
