package dev.netcode.replication;

/** An event on the server, encoded once for all who may see it. It does not keep its entity. */
final class WorldEvent {
  final long entity;
  final long origin;
  final long tick;
  final byte[] bytes;

  WorldEvent(ReplicatedEntity<?> source, long tick, byte[] bytes) {
    entity = source.id().value();
    origin = source.spawnOrigin().origin();
    this.tick = tick;
    this.bytes = bytes;
  }
}
