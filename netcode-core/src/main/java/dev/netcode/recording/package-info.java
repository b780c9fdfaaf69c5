/**
 * Records a match to a file, and reads it back. docs/internals/recording-format.md gives the
 * format, which must never change.
 *
 * <p>On the server's thread a {@link dev.netcode.recording.Recorder} collects each tick's {@link
 * dev.netcode.recording.WorldChange changes}. A {@code RecordingQueue} passes them to another
 * thread, where a {@code RecordingWriter} encodes them. A file is a series of checksummed
 * <em>chunks</em>: a header, then ticks, with an occasional <em>keyframe</em> that holds the whole
 * world. {@link dev.netcode.recording.RecordingReader} can start at any keyframe.
 */
@NullMarked
package dev.netcode.recording;

import org.jspecify.annotations.NullMarked;
