/** Keys, mouse and drawing, on libGDX. */
@NullMarked
package dev.netcode.arena.window;

import org.jspecify.annotations.NullMarked;
