/** Errors that fade on screen without touching the simulation. */
@NullMarked
package dev.netcode.smoothing;

import org.jspecify.annotations.NullMarked;
