/** The command line. */
@NullMarked
package dev.netcode.arena;

import org.jspecify.annotations.NullMarked;
