/** Seeded bad networks: one link model, run in virtual time or between real sockets. */
@NullMarked
package dev.netcode.testkit.network;

import org.jspecify.annotations.NullMarked;
