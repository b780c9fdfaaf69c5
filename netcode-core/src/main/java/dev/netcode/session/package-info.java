/**
 * The life of one connection, which the UDP transport and both ends of WebTransport share:
 * keep-alives, timeouts, farewells and the close. Start from {@code Session}.
 */
@NullMarked
package dev.netcode.session;

import org.jspecify.annotations.NullMarked;
