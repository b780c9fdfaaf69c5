package dev.netcode.simulation;

import dev.netcode.catalog.Kind;

/** What an endpoint does with the results of a tick. All come after the last motor has run. */
public interface Effects<B> {
  void changed(B body);

  <S> void spawned(B parent, Kind<S> kind, Lineage lineage, int spawnKey, S state);

  void removed(B body);

  /** Takes an event as it is after a trip over the wire, and its bytes. */
  void emitted(B body, Object event, byte[] encoded);
}
