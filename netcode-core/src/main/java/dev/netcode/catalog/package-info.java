/** A game's declarations, compiled. */
@NullMarked
package dev.netcode.catalog;

import org.jspecify.annotations.NullMarked;
