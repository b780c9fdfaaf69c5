/** The sessions of browsers, with no socket, thread or clock. Start from {@code WebEndpoint}. */
@NullMarked
package dev.netcode.webtransport.session;

import org.jspecify.annotations.NullMarked;
