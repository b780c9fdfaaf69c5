/** Experiments and tools on the command line. */
@NullMarked
package dev.netcode.lab;

import org.jspecify.annotations.NullMarked;
