/**
 * The server, which runs the authoritative world. Start from {@link dev.netcode.server.GameServer}.
 * In each tick it takes one input from each player, runs the motors on the entities of {@code
 * EntityStore}, and has each player's session send the snapshot.
 */
@NullMarked
package dev.netcode.server;

import org.jspecify.annotations.NullMarked;
