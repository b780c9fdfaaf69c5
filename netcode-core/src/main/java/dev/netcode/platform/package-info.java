/** Marks the code that not every platform can run. */
@NullMarked
package dev.netcode.platform;

import org.jspecify.annotations.NullMarked;
