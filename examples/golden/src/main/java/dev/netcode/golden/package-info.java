/**
 * A program that prints the bytes of each field type, and what a client makes of a recorded stream
 * of snapshots. It must print {@code golden.txt} on every platform. Start from {@link
 * dev.netcode.golden.Golden}. Unlike a game, it looks inside the library.
 */
@NullMarked
package dev.netcode.golden;

import org.jspecify.annotations.NullMarked;
