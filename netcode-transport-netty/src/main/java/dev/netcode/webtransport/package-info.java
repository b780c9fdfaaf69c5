/**
 * Lets browsers join a server, over WebTransport. Start from {@link
 * dev.netcode.webtransport.WebTransportServer}.
 */
@NullMarked
package dev.netcode.webtransport;

import org.jspecify.annotations.NullMarked;
