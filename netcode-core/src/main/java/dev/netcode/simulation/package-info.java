/** The one function that runs a tick, and the guards around game code. */
@NullMarked
package dev.netcode.simulation;

import org.jspecify.annotations.NullMarked;
