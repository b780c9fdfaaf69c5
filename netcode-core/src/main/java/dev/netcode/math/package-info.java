/** Immutable vectors and rotations. Every operation gives the same bits on every JVM. */
@NullMarked
package dev.netcode.math;

import org.jspecify.annotations.NullMarked;
