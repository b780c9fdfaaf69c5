/**
 * Runs the protocol on a Netty channel, and carries datagrams to and from the game's thread. Start
 * from {@code ServerLink} or {@code ClientLink}.
 */
@NullMarked
package dev.netcode.udp.io;

import org.jspecify.annotations.NullMarked;
