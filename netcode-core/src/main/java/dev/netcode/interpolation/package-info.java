/**
 * Turns the samples of an entity into a pose at any moment, for drawing and for lag compensation.
 * Start from {@link dev.netcode.interpolation.PoseSampler}.
 */
@NullMarked
package dev.netcode.interpolation;

import org.jspecify.annotations.NullMarked;
