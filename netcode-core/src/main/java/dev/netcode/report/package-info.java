/** What a client tells a game about its prediction and about events. */
@NullMarked
package dev.netcode.report;

import org.jspecify.annotations.NullMarked;
