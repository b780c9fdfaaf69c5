/** What the core needs from a network: connections of unreliable datagrams, and the time. */
@NullMarked
package dev.netcode.transport;

import org.jspecify.annotations.NullMarked;
