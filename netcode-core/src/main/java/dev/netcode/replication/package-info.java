/**
 * Sends entities and events from the server to each client.
 *
 * <p>On the server, {@link dev.netcode.replication.Replicator} holds what all clients share, and a
 * {@link dev.netcode.replication.ConnectionReplicator} serves each connection. For each snapshot,
 * {@code Relevancy} decides which entities a client may see, {@code SnapshotPriority} ranks them
 * when the budget is short, and {@code SnapshotWriter} writes them. On the client, {@link
 * dev.netcode.replication.SnapshotReader} decodes them.
 *
 * <p>A <i>baseline</i> is an earlier snapshot against which a row is coded. A <i>replica</i> is one
 * entity in one client's view, from its entry to its despawn, and a <i>handle</i> is the replica's
 * number on that connection. A <i>mask</i> is a set of snapshots in a {@code long}, where bit n is
 * the snapshot n before the present one. A snapshot is <i>rationed</i> if its budget forces it to
 * leave entities out.
 */
@NullMarked
package dev.netcode.replication;

import org.jspecify.annotations.NullMarked;
