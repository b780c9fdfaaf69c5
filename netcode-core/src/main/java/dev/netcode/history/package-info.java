/** Rings and tables indexed by tick, snapshot or id. */
@NullMarked
package dev.netcode.history;

import org.jspecify.annotations.NullMarked;
