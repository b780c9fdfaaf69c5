package dev.netcode.webtransport.quic;

import dev.netcode.udp.protocol.Drop;
import dev.netcode.webtransport.session.WebLink;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http3.Http3ErrorCode;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicPathEvent;
import java.net.InetSocketAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One QUIC connection, which carries the datagrams of one WebTransport request. */
final class QuicLink extends SimpleChannelInboundHandler<ByteBuf> implements WebLink {
  /**
   * An HTTP/3 datagram starts with a quarter of its request's stream id. The only request that a
   * link takes is on stream 0.
   */
  private static final int QUARTER_STREAM_ID = 0;

  private final QuicEndpoint endpoint;
  private final QuicChannel channel;
  private volatile InetSocketAddress peer;
  private @Nullable String origin;
  private boolean accepted;
  private boolean unflushed;

  QuicLink(QuicEndpoint endpoint, QuicChannel channel) {
    this.endpoint = endpoint;
    this.channel = channel;
    peer = (InetSocketAddress) Objects.requireNonNull(channel.remoteSocketAddress());
  }

  /** Starts to take datagrams, now that the request has been answered. */
  void accept(@Nullable String origin) {
    this.origin = origin;
    accepted = true;
  }

  void flush() {
    unflushed = false;
    channel.flush();
  }

  @Override
  public InetSocketAddress peer() {
    return peer;
  }

  @Override
  public @Nullable String origin() {
    return origin;
  }

  @Override
  public void send(byte[] packet, int length) {
    if (!channel.isActive()) {
      return;
    }
    ByteBuf datagram = channel.alloc().directBuffer(1 + length);
    datagram.writeByte(QUARTER_STREAM_ID).writeBytes(packet, 0, length);
    // The void promise passes a failure to exceptionCaught.
    var unused = channel.write(datagram, channel.voidPromise());
    if (!unflushed) {
      unflushed = true;
      endpoint.flushLater(this);
    }
  }

  @Override
  public void close() {
    if (channel.isOpen()) {
      channel.flush();
      var unused = channel.close(true, Http3ErrorCode.H3_NO_ERROR.code(), Unpooled.EMPTY_BUFFER);
    }
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, ByteBuf datagram) {
    if (!accepted || !datagram.isReadable() || datagram.readByte() != QUARTER_STREAM_ID) {
      endpoint.drops.count(Drop.UNKNOWN_CONNECTION);
      return;
    }
    int length = datagram.readableBytes();
    datagram.readBytes(endpoint.incoming, 0, length);
    endpoint.sessions.receive(this, endpoint.incoming, length, endpoint.arrivalNanos);
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof QuicPathEvent.PeerMigrated migrated) {
      peer = migrated.remote();
    }
  }

  /** QUIC itself closes a connection that cannot go on. A peer's mistakes are never logged. */
  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    endpoint.drops.count(Drop.SOCKET_ERROR);
  }
}
