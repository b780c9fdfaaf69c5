/** The connection logic of docs/protocol.md. It has no socket, thread or clock. */
@NullMarked
package dev.netcode.udp.protocol;

import org.jspecify.annotations.NullMarked;
