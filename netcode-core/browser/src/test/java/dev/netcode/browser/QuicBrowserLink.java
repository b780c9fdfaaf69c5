package dev.netcode.browser;

import static dev.netcode.browser.QuicBrowser.LOOP;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.http3.Http3ClientConnectionHandler;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.util.concurrent.Future;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.security.cert.X509Certificate;
import java.util.Arrays;

/** The client's side of WebTransport over HTTP/3, as far as datagrams need it. */
final class QuicBrowserLink implements Platform.Link {
  private final QuicBrowser browser;
  private final Platform.Listener listener;
  private Channel socket;
  private QuicChannel quic;
  private QuicStreamChannel request;

  QuicBrowserLink(QuicBrowser browser, Platform.Listener listener) {
    this.browser = browser;
    this.listener = listener;
    LOOP.execute(this::bind);
  }

  @Override
  public void send(byte[] packet, int length) {
    ByteBuf datagram = Unpooled.wrappedBuffer(new byte[1], Arrays.copyOf(packet, length));
    LOOP.execute(
        () -> {
          var unused = quic.writeAndFlush(datagram);
        });
  }

  @Override
  public void close() {
    LOOP.execute(
        () -> {
          if (request != null) {
            var unused = request.shutdownOutput();
          }
          var unused = socket.close();
        });
  }

  private void bind() {
    ChannelHandler codec =
        Http3.newQuicClientCodecBuilder()
            .sslContext(
                QuicSslContextBuilder.forClient()
                    .trustManager(InsecureTrustManagerFactory.INSTANCE)
                    .endpointIdentificationAlgorithm(null)
                    .applicationProtocols(Http3.supportedApplicationProtocols())
                    .build())
            .datagram(1_024, 1_024)
            .initialMaxData(65_536)
            .initialMaxStreamDataBidirectionalLocal(65_536)
            .build();
    ChannelFuture bound =
        new Bootstrap()
            .group(LOOP)
            .channel(NioDatagramChannel.class)
            .handler(codec)
            .bind(InetAddress.getLoopbackAddress(), 0);
    socket = bound.channel();
    var unused = bound.addListener(done -> connect());
  }

  private void connect() {
    Future<QuicChannel> connected =
        QuicChannel.newBootstrap(socket)
            .handler(new Http3ClientConnectionHandler())
            .remoteAddress(browser.server)
            .connect();
    var unused =
        connected.addListener(
            done -> {
              quic = connected.getNow();
              if (quic != null && isPinned()) {
                sendRequest();
              } else {
                ended();
              }
            });
  }

  private boolean isPinned() throws Exception {
    var certificate = (X509Certificate) quic.sslEngine().getSession().getPeerCertificates()[0];
    browser.shown.add(certificate);
    byte[] hash = MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded());
    return browser.hashes.isEmpty()
        || browser.hashes.stream().anyMatch(pinned -> Arrays.equals(pinned, hash));
  }

  private void sendRequest() {
    browser.connection = quic;
    quic.pipeline()
        .addLast(
            new SimpleChannelInboundHandler<ByteBuf>() {
              @Override
              protected void channelRead0(ChannelHandlerContext context, ByteBuf datagram) {
                byte[] packet = ByteBufUtil.getBytes(datagram.skipBytes(1));
                browser.inPage(() -> listener.received(packet));
              }

              @Override
              public void channelInactive(ChannelHandlerContext context) {
                ended();
              }
            });
    Http3HeadersFrame connect = new DefaultHttp3HeadersFrame();
    connect.headers().method("CONNECT").protocol(browser.protocol).scheme("https");
    connect.headers().authority("localhost").path("/").set("origin", browser.origin);
    Future<QuicStreamChannel> opened =
        Http3.newRequestStream(
            quic,
            new SimpleChannelInboundHandler<Http3HeadersFrame>() {
              @Override
              protected void channelRead0(ChannelHandlerContext context, Http3HeadersFrame reply) {
                if ("200".contentEquals(reply.headers().status())) {
                  browser.inPage(listener::ready);
                }
              }
            });
    var unused =
        opened.addListener(
            done -> {
              request = opened.getNow();
              var unusedWrite = request.writeAndFlush(connect);
            });
  }

  private void ended() {
    var unused = socket.close();
    browser.inPage(() -> listener.ended("The connection ended"));
  }
}
