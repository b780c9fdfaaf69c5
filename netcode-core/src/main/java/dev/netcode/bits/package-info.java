/** Bit and entropy coding. */
@NullMarked
package dev.netcode.bits;

import org.jspecify.annotations.NullMarked;
