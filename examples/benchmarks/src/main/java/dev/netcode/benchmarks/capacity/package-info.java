/** A server's CPU time for each client, over real UDP on loopback. */
@NullMarked
package dev.netcode.benchmarks.capacity;

import org.jspecify.annotations.NullMarked;
