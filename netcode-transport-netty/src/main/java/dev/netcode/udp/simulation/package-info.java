/**
 * Lets the testkit run the UDP protocol in virtual time, through {@link
 * dev.netcode.udp.simulation.SimulatedEndpoint}. This is not API, and nothing here opens a socket.
 */
@NullMarked
package dev.netcode.udp.simulation;

import org.jspecify.annotations.NullMarked;
