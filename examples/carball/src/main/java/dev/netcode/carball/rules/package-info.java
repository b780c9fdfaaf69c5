/** The game, with no drawing and no sockets. Start at {@link Rules}, and then {@link Physics}. */
@NullMarked
package dev.netcode.carball.rules;

import org.jspecify.annotations.NullMarked;
