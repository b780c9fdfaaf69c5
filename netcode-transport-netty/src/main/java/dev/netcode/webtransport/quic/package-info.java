/** WebTransport datagrams on Netty's QUIC and HTTP/3 codecs. Start from {@code QuicEndpoint}. */
@NullMarked
package dev.netcode.webtransport.quic;

import org.jspecify.annotations.NullMarked;
