/**
 * Simulates bad networks from a seed. A {@link dev.netcode.testkit.network.Route} describes one.
 * {@link dev.netcode.testkit.network.VirtualNetwork} applies it in virtual time, and {@link
 * dev.netcode.testkit.network.UdpProxy} between real sockets.
 */
@NullMarked
package dev.netcode.testkit.network;

import org.jspecify.annotations.NullMarked;
