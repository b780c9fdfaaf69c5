/** Bits per entity update, on recorded movement. */
@NullMarked
package dev.netcode.benchmarks.bandwidth;

import org.jspecify.annotations.NullMarked;
