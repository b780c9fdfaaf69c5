/** A game's declarations in compiled form. Start from {@link dev.netcode.catalog.Catalog}. */
@NullMarked
package dev.netcode.catalog;

import org.jspecify.annotations.NullMarked;
