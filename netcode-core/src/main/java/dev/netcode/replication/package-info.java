/** Entities and events from a server to each client's buffer. */
@NullMarked
package dev.netcode.replication;

import org.jspecify.annotations.NullMarked;
