/** Runs a game's own server and clients through a seeded bad network, and checks them. */
@NullMarked
package dev.netcode.testkit;

import org.jspecify.annotations.NullMarked;
