/** The command line of the benchmarks. */
@NullMarked
package dev.netcode.benchmarks;

import org.jspecify.annotations.NullMarked;
