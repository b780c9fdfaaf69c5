/** The game itself, shared by client and server. Nothing here draws or opens a socket. */
@NullMarked
package dev.netcode.arena.rules;

import org.jspecify.annotations.NullMarked;
