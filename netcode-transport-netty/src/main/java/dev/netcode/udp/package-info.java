/** Encrypted UDP connections: the server, the client, the server's key and tickets. */
@NullMarked
package dev.netcode.udp;

import org.jspecify.annotations.NullMarked;
