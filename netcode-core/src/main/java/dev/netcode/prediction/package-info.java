/** Predicting, and reconciling with the server. */
@NullMarked
package dev.netcode.prediction;

import org.jspecify.annotations.NullMarked;
