/**
 * Encrypted UDP connections. Start from {@link dev.netcode.udp.UdpServer} and {@link
 * dev.netcode.udp.UdpClient}.
 */
@NullMarked
package dev.netcode.udp;

import org.jspecify.annotations.NullMarked;
