/** Measures what predicting the game's physics costs. Start at {@link MeasureCommand}. */
@NullMarked
package dev.netcode.carball.measure;

import org.jspecify.annotations.NullMarked;
