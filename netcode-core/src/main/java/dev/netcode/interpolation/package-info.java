/** Drawing other entities from a delayed buffer. */
@NullMarked
package dev.netcode.interpolation;

import org.jspecify.annotations.NullMarked;
