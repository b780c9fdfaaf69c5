package dev.netcode.replication;

/**
 * An event on the server, encoded once for all who may see it. It holds its entity's id and not the
 * entity, so that a removed one can be collected.
 */
@SuppressWarnings("ArrayRecordComponent") // Events are never compared.
record WorldEvent(long entity, long origin, long tick, byte[] bytes) {}
