/**
 * Writes the code that reads and makes a game's records where reflection cannot. A build runs
 * {@link dev.netcode.generator.Generator}.
 */
@NullMarked
package dev.netcode.generator;

import org.jspecify.annotations.NullMarked;
