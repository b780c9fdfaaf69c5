/** Runs a test under the faults of many seeds, and shrinks each failure to its cause. */
@NullMarked
package dev.netcode.testkit.sweep;

import org.jspecify.annotations.NullMarked;
