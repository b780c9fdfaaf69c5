/**
 * Reliable ordered and unreliable messages, carried in a section of each datagram. Start from
 * {@link dev.netcode.messaging.MessageChannel}.
 *
 * <p>A reliable <em>stream</em> is a run of bytes in which each message follows its length. It
 * travels in <em>chunks</em> of whatever size fits, which are resent if their datagram is lost. The
 * server takes a player's messages at a limited rate, and grants <em>credit</em>, the offset up to
 * which that client may send, so that the excess waits on the client.
 */
@NullMarked
package dev.netcode.messaging;

import org.jspecify.annotations.NullMarked;
