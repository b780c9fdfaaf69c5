/** Codes one entity's row of lanes against earlier rows, with a model learned from the game. */
@NullMarked
package dev.netcode.compression;

import org.jspecify.annotations.NullMarked;
