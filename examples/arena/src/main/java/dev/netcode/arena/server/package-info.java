/** Running matches, and reporting on them. */
@NullMarked
package dev.netcode.arena.server;

import org.jspecify.annotations.NullMarked;
