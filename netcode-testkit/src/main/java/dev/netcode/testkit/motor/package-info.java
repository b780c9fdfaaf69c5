/** Checks, with no network, that a game's motors give the same result whenever a tick is rerun. */
@NullMarked
package dev.netcode.testkit.motor;

import org.jspecify.annotations.NullMarked;
