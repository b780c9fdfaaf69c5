package dev.netcode.webtransport.quic;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.netcode.transport.Disconnect;
import dev.netcode.udp.protocol.DrivenEndpoint;
import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.webtransport.session.WebEndpoint;
import dev.netcode.webtransport.tls.Certificates;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicStreamChannel;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Puts Netty's QUIC codec between a server's socket and its browser sessions. The socket's driver
 * reads for it as for any endpoint, and the codec writes to the socket itself.
 */
final class QuicEndpoint implements DrivenEndpoint {
  /** Browsers pad their first packets beyond what they are later told to keep to. */
  static final int MAX_RECEIVED_BYTES = 1_500;

  /** Every path that carries QUIC takes this size, and a client's first packet must have it. */
  private static final int MIN_PATH_BYTES = 1_200;

  private static final int IDLE_SECONDS = 30;

  /** Each packet's datagrams are read at once, so few wait. */
  private static final int UNREAD_DATAGRAMS = 128;

  /**
   * A full queue loses the newest datagrams, and Netty does not say so. It must therefore hold any
   * burst that the congestion window delays. The core slows down long before it stays full.
   */
  private static final int UNSENT_DATAGRAMS = 4_096;

  /** Streams carry only settings and one request. */
  private static final int STREAM_WINDOW_BYTES = 16 * 1024;

  /** HTTP/3 needs three, and a browser may open more to test that unknown ones are ignored. */
  private static final int UNIDIRECTIONAL_STREAMS = 8;

  final WebEndpoint sessions;
  final Drops drops;

  /** Scratch space for the datagram that a link is passing on. */
  final byte[] incoming = new byte[MAX_RECEIVED_BYTES];

  /** When the packet that the codec is reading reached this machine. */
  long arrivalNanos;

  private final DatagramChannel socket;
  private final RetryTokens tokens;
  private final Queue<QuicLink> unflushed = new ArrayDeque<>();
  private @Nullable ChannelHandlerContext beforeCodec;

  QuicEndpoint(
      DatagramChannel socket,
      Certificates certificates,
      WebEndpoint sessions,
      RetryTokens tokens,
      Drops drops) {
    this.socket = socket;
    this.sessions = sessions;
    this.tokens = tokens;
    this.drops = drops;
    // An initializer runs when the socket is registered, and so puts the codec after the driver.
    socket
        .pipeline()
        .addLast(
            new ChannelInitializer<DatagramChannel>() {
              @Override
              protected void initChannel(DatagramChannel channel) {
                ChannelHandler entry = new ChannelInboundHandlerAdapter();
                beforeCodec =
                    channel.pipeline().addLast(entry, newCodec(certificates)).context(entry);
              }
            });
  }

  @Override
  public void receive(byte[] datagram, int length, InetSocketAddress from, long nowNanos) {
    if (length > MAX_RECEIVED_BYTES) {
      drops.count(Drop.OVERSIZE);
    } else if (length == 0 || (isInitial(datagram) && length < MIN_PATH_BYTES)) {
      // The codec's answer could be larger than this request, whose sender may be forged.
      drops.count(Drop.MALFORMED);
    } else if (isInitial(datagram) && !socket.isWritable()) {
      // No congestion window limits those answers.
      drops.count(Drop.SEND_QUEUE_FULL);
    } else {
      arrivalNanos = nowNanos;
      ByteBuf content = socket.alloc().directBuffer(length).writeBytes(datagram, 0, length);
      Objects.requireNonNull(beforeCodec)
          .fireChannelRead(new DatagramPacket(content, socket.localAddress(), from));
    }
  }

  /** Has the link flushed at the end of the current batch. */
  void flushLater(QuicLink link) {
    unflushed.add(link);
  }

  @Override
  public void flush() {
    while (!unflushed.isEmpty()) {
      unflushed.remove().flush();
    }
    Objects.requireNonNull(beforeCodec).fireChannelReadComplete();
  }

  @Override
  public void setBehind(boolean behind) {
    tokens.behind = behind;
  }

  @Override
  public long wakeNanos() {
    return sessions.wakeNanos();
  }

  @Override
  public void advance(long nowNanos) {
    sessions.advance(nowNanos);
  }

  @Override
  public void shutDown(Disconnect why, long nowNanos) {
    sessions.shutDown(why, nowNanos);
  }

  @Override
  public boolean isIdle() {
    return sessions.isIdle();
  }

  @Override
  public boolean isRunningFarewell() {
    return sessions.isRunningFarewell();
  }

  @Override
  public int connections() {
    return sessions.connections();
  }

  /** Returns whether it has a long header of type 0, which asks for a connection. */
  private static boolean isInitial(byte[] datagram) {
    return (datagram[0] & 0xb0) == 0x80;
  }

  private ChannelHandler newCodec(Certificates certificates) {
    return Http3.newQuicServerCodecBuilder()
        .sslEngineProvider(channel -> certificates.context().newEngine(channel.alloc()))
        .tokenHandler(tokens)
        .maxIdleTimeout(IDLE_SECONDS, SECONDS)
        .maxRecvUdpPayloadSize(MAX_RECEIVED_BYTES)
        .maxSendUdpPayloadSize(MIN_PATH_BYTES)
        .datagram(UNREAD_DATAGRAMS, UNSENT_DATAGRAMS)
        .initialMaxData(4 * STREAM_WINDOW_BYTES)
        .initialMaxStreamDataBidirectionalRemote(STREAM_WINDOW_BYTES)
        .initialMaxStreamDataUnidirectional(STREAM_WINDOW_BYTES)
        .initialMaxStreamsBidirectional(1)
        .initialMaxStreamsUnidirectional(UNIDIRECTIONAL_STREAMS)
        .streamHandler(
            new ChannelInitializer<QuicStreamChannel>() {
              @Override
              protected void initChannel(QuicStreamChannel stream) {
                stream.pipeline().addLast(new StreamErrors(drops));
              }
            })
        .handler(
            new ChannelInitializer<QuicChannel>() {
              @Override
              protected void initChannel(QuicChannel channel) {
                QuicLink link = new QuicLink(QuicEndpoint.this, channel);
                channel.pipeline().addLast(ConnectRequest.newHttp3Handler(link, drops), link);
                var unused = channel.closeFuture().addListener(closed -> sessions.closed(link));
                sessions.opened(link, arrivalNanos);
              }
            })
        .build();
  }
}
