/**
 * Lays out the datagrams. {@link dev.netcode.protocol.ClientSession} and {@link
 * dev.netcode.protocol.ServerSession} put the sections of the other packages in order, and {@link
 * dev.netcode.protocol.PacketChannel} does what is the same at both ends.
 */
@NullMarked
package dev.netcode.protocol;

import org.jspecify.annotations.NullMarked;
