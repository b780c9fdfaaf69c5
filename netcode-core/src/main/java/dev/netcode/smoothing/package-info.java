/**
 * Fades out on screen the jumps that corrections and late snapshots would cause. It never changes a
 * simulated state. Start from {@link dev.netcode.smoothing.ErrorSmoother}.
 */
@NullMarked
package dev.netcode.smoothing;

import org.jspecify.annotations.NullMarked;
