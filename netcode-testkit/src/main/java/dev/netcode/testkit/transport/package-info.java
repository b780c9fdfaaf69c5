/**
 * Checks an implementation of {@link dev.netcode.transport} against its contract. Extend {@link
 * dev.netcode.testkit.transport.TransportConformance}.
 */
@NullMarked
package dev.netcode.testkit.transport;

import org.jspecify.annotations.NullMarked;
