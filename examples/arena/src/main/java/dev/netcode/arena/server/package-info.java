/** Running matches, and reporting on them. Start at {@link dev.netcode.arena.server.ArenaHost}. */
@NullMarked
package dev.netcode.arena.server;

import org.jspecify.annotations.NullMarked;
