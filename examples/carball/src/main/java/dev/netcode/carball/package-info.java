/** The commands and the window of a car-and-ball game. Start at {@link Carball}. */
@NullMarked
package dev.netcode.carball;

import org.jspecify.annotations.NullMarked;
