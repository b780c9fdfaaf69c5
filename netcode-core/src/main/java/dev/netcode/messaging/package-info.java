/** Reliable ordered and unreliable messages, carried in a section of each datagram. */
@NullMarked
package dev.netcode.messaging;

import org.jspecify.annotations.NullMarked;
