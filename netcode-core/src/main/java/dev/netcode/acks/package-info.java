/** Sequence numbers, acknowledgements, what they tell about a link, and the byte budget. */
@NullMarked
package dev.netcode.acks;

import org.jspecify.annotations.NullMarked;
