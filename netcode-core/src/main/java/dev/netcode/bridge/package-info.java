/**
 * All that the testkit may use of the core beyond the public API. This package is exported to the
 * testkit alone, and its signatures mention only the public API, the JDK and each other.
 *
 * <p>Start from {@link GameModel} for a game's record types, from {@link Internals} for a running
 * client or player, and from {@link TrialWorld} or {@link RecordingFile} to run motors without a
 * network.
 */
@NullMarked
package dev.netcode.bridge;

import org.jspecify.annotations.NullMarked;
