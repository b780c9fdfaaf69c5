/** The game that the sweep command plays. It uses every feature, and checks what it can foresee. */
@NullMarked
package dev.netcode.lab.yard;

import org.jspecify.annotations.NullMarked;
