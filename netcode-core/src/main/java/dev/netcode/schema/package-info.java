/** A record to and from integers: quantize, compare, blend. */
@NullMarked
package dev.netcode.schema;

import org.jspecify.annotations.NullMarked;
