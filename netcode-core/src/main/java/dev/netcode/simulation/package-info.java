/**
 * Runs a tick of the game's motors, in the same way on the server and on clients, and contains what
 * game code throws. Start from {@link dev.netcode.simulation.Simulator}.
 */
@NullMarked
package dev.netcode.simulation;

import org.jspecify.annotations.NullMarked;
