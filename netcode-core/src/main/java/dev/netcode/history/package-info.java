/** Collections for the hot paths, indexed by tick, snapshot or entity id without boxing. */
@NullMarked
package dev.netcode.history;

import org.jspecify.annotations.NullMarked;
