/** Inputs, from the frame that reads them to the server tick that simulates them. */
@NullMarked
package dev.netcode.input;

import org.jspecify.annotations.NullMarked;
