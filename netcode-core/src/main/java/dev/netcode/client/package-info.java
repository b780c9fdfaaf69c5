/** A player's end of a game. */
@NullMarked
package dev.netcode.client;

import org.jspecify.annotations.NullMarked;
