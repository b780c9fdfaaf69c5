/** The small shooter that the benchmarks play. */
@NullMarked
package dev.netcode.benchmarks.game;

import org.jspecify.annotations.NullMarked;
