/** Reads a recorded match, and compares it with today's motors. */
@NullMarked
package dev.netcode.testkit.replay;

import org.jspecify.annotations.NullMarked;
