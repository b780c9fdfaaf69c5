/** A world with no network, on which the motor check and replay run ticks. */
@NullMarked
package dev.netcode.testkit.stage;

import org.jspecify.annotations.NullMarked;
