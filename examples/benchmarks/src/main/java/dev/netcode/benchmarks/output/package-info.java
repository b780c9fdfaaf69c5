/** How results are printed and drawn. */
@NullMarked
package dev.netcode.benchmarks.output;

import org.jspecify.annotations.NullMarked;
