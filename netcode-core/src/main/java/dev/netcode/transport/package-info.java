/**
 * What the core needs from a network: connections of unreliable datagrams, and the time. To add a
 * transport, implement {@link dev.netcode.transport.ServerTransport} and {@link
 * dev.netcode.transport.ClientTransport}, and test them with the testkit's {@code
 * TransportConformance}.
 */
@NullMarked
package dev.netcode.transport;

import org.jspecify.annotations.NullMarked;
