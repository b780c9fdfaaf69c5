/**
 * The connection logic of docs/internals/protocol-udp.md, with no socket, thread or clock. Start
 * from {@code Endpoint}. A handshake takes three round trips: HELLO and COOKIE prove the address,
 * INIT and RESPONSE agree on keys, and JOIN presents the credential. {@code UdpSession} does the
 * rest.
 */
@NullMarked
package dev.netcode.udp.protocol;

import org.jspecify.annotations.NullMarked;
