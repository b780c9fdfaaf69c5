package dev.netcode.webtransport.quic;

import dev.netcode.udp.protocol.Drops;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.DefaultHttp3SettingsFrame;
import io.netty.handler.codec.http3.Http3DataFrame;
import io.netty.handler.codec.http3.Http3Headers;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.http3.Http3RequestStreamInboundHandler;
import io.netty.handler.codec.http3.Http3ServerConnectionHandler;
import io.netty.handler.codec.http3.Http3Settings;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.util.AsciiString;
import java.util.Objects;

/** Answers the HTTP/3 request that opens WebTransport, and watches its stream for the end. */
final class ConnectRequest extends Http3RequestStreamInboundHandler {
  /** The setting of draft 2 of WebTransport over HTTP/3, which Chromium looks for. */
  private static final long ENABLE_WEBTRANSPORT = 0x2b603742;

  /** The setting of draft 13, which Safari looks for. A value over 1 would need flow control. */
  private static final long MAX_SESSIONS = 0x14e9cd29;

  private static final int MAX_HEADER_BYTES = 8 * 1024;

  private final QuicLink link;

  private ConnectRequest(QuicLink link) {
    this.link = link;
  }

  /** Returns the handler that speaks HTTP/3 on the link's connection. */
  static ChannelHandler newHttp3Handler(QuicLink link, Drops drops) {
    Http3Settings settings =
        new Http3Settings((id, value) -> true)
            .enableConnectProtocol(true)
            .enableH3Datagram(true)
            .maxFieldSectionSize(MAX_HEADER_BYTES);
    settings.put(ENABLE_WEBTRANSPORT, 1L);
    settings.put(MAX_SESSIONS, 1L);
    ChannelHandler requests =
        new ChannelInitializer<QuicStreamChannel>() {
          @Override
          protected void initChannel(QuicStreamChannel stream) {
            stream.pipeline().addLast(new ConnectRequest(link));
          }
        };
    return new Http3ServerConnectionHandler(
        requests, new StreamErrors(drops), null, new DefaultHttp3SettingsFrame(settings), true);
  }

  @Override
  protected void channelRead(ChannelHandlerContext context, Http3HeadersFrame frame) {
    Http3Headers request = frame.headers();
    boolean webTransport =
        AsciiString.contentEquals("CONNECT", request.method())
            && AsciiString.contentEquals("webtransport", request.protocol());
    Http3HeadersFrame response = new DefaultHttp3HeadersFrame();
    response.headers().status(webTransport ? "200" : "404");
    var unused = context.writeAndFlush(response);
    if (webTransport) {
      link.accept(Objects.toString(request.get("origin"), null));
    } else {
      link.close();
    }
  }

  /** Data on this stream holds capsules. The only one that matters comes just before its end. */
  @Override
  protected void channelRead(ChannelHandlerContext context, Http3DataFrame frame) {
    frame.release();
  }

  @Override
  protected void channelInputClosed(ChannelHandlerContext context) {
    link.close();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    link.close();
  }
}
