package dev.netcode.replication;

import org.jspecify.annotations.Nullable;

/** An event on the server, encoded once for all who may see it. */
final class WorldEvent {
  final Replica<?> entity;
  final long tick;
  final byte[] bytes;
  // Control may have passed to someone else by the next snapshot.
  final @Nullable Seat predictor;

  WorldEvent(Replica<?> entity, long tick, byte[] bytes) {
    this.entity = entity;
    this.tick = tick;
    this.bytes = bytes;
    predictor = entity.predictor;
  }
}
