/**
 * Runs a game's own server and clients through a seeded bad network, and checks them. Start from
 * {@link Match}; each of its {@link MatchClient}s is played by a {@link Bot} or an {@link
 * InputScript}.
 */
@NullMarked
package dev.netcode.testkit;

import org.jspecify.annotations.NullMarked;
