/** Clocks and steering: when the server ticks, how far a client leads, and what moment it draws. */
@NullMarked
package dev.netcode.timing;

import org.jspecify.annotations.NullMarked;
