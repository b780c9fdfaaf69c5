/** What a client and a server share: the declaration of a game, and its motors. */
@NullMarked
package dev.netcode.game;

import org.jspecify.annotations.NullMarked;
