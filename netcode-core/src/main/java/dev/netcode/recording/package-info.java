/** A match to and from a file. docs/recording.md gives the format, which must never change. */
@NullMarked
package dev.netcode.recording;

import org.jspecify.annotations.NullMarked;
