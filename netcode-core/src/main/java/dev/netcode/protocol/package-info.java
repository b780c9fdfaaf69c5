/** The layout of the datagrams, which joins the mechanisms at each end. */
@NullMarked
package dev.netcode.protocol;

import org.jspecify.annotations.NullMarked;
