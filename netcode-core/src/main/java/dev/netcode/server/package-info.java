/**
 * The server, which runs the authoritative world. Start from {@link dev.netcode.server.GameServer}.
 */
@NullMarked
package dev.netcode.server;

import org.jspecify.annotations.NullMarked;
