/** The authority of a game. */
@NullMarked
package dev.netcode.server;

import org.jspecify.annotations.NullMarked;
