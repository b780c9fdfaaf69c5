package dev.netcode.webtransport.quic;

import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/**
 * Counts the errors of a stream that a peer opened. Netty would log each one, which would let a
 * peer fill the log. HTTP/3 itself closes the connection if the stream mattered.
 */
final class StreamErrors extends ChannelInboundHandlerAdapter {
  private final Drops drops;

  StreamErrors(Drops drops) {
    this.drops = drops;
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    drops.count(Drop.MALFORMED);
  }
}
