package dev.netcode.benchmarks.capacity;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.crypto.Cipher;
import org.jspecify.annotations.Nullable;

/**
 * The least that Netty and the JDK need for our datagrams. One thread wakes once a tick, reads and
 * decrypts all that has come, and encrypts and sends, with 64 datagrams to a system call.
 */
final class FloorServer extends ChannelInboundHandlerAdapter implements Contender {
  private static final int SLOT_BYTES = 1_216;
  private static final int BATCH = 64;
  private static final int SOCKET_BUFFER_BYTES = 4 << 20;

  private final EventLoopGroup group =
      new MultiThreadIoEventLoopGroup(1, EpollIoHandler.newFactory());
  private final EpollDatagramChannel channel = new EpollDatagramChannel();
  private final Peer[] peers;
  private final int inputBytes;
  private final byte[] snapshot;
  private final byte[] packet = new byte[SLOT_BYTES];
  private final byte[] plain = new byte[SLOT_BYTES];
  private final AtomicLong ticks = new AtomicLong();
  private final AtomicLong inputs = new AtomicLong();

  FloorServer(int clients, int inputBytes, int snapshotBytes) {
    this.inputBytes = inputBytes;
    snapshot = new byte[snapshotBytes];
    peers = new Peer[clients];
    Arrays.setAll(peers, Peer::new);
    channel
        .config()
        .setMaxDatagramPayloadSize(SLOT_BYTES)
        .setRecvByteBufAllocator(
            new FixedRecvByteBufAllocator(SLOT_BYTES * BATCH).maxMessagesPerRead(Integer.MAX_VALUE))
        .setReceiveBufferSize(SOCKET_BUFFER_BYTES)
        .setSendBufferSize(SOCKET_BUFFER_BYTES)
        .setWriteBufferWaterMark(new WriteBufferWaterMark(SOCKET_BUFFER_BYTES, SOCKET_BUFFER_BYTES))
        .setAutoRead(false);
    channel.pipeline().addLast(this);
    group.register(channel).syncUninterruptibly();
    channel.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).syncUninterruptibly();
    var unused = group.scheduleAtFixedRate(this::tick, 0, Size.TICK_NANOS, TimeUnit.NANOSECONDS);
  }

  @Override
  public List<Object> crowdArguments() {
    return List.of("floor", channel.localAddress().getPort(), peers.length, inputBytes);
  }

  @Override
  public long ticks() {
    return ticks.get();
  }

  @Override
  public long inputs() {
    return inputs.get();
  }

  @Override
  public void close() {
    group.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    DatagramPacket datagram = (DatagramPacket) message;
    ByteBuf content = datagram.content();
    Peer peer = peers[content.getInt(content.readerIndex())];
    int length = content.readableBytes();
    content.readBytes(packet, 0, length);
    peer.receiving.open(packet, length, plain);
    inputs.lazySet(inputs.getPlain() + 1);
    if (peer.address == null) {
      peer.address = datagram.sender();
    }
    datagram.release();
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    channel.config().setAutoRead(false);
  }

  private void tick() {
    ticks.incrementAndGet();
    for (int index = 0; index < peers.length; index++) {
      Peer peer = peers[index];
      if (peer.address != null) {
        int length = peer.sending.seal(snapshot, packet);
        ByteBuf content = channel.alloc().directBuffer(length).writeBytes(packet, 0, length);
        var unused =
            channel.write(new DatagramPacket(content, peer.address), channel.voidPromise());
      }
      if (index % BATCH == BATCH - 1) {
        channel.flush();
      }
    }
    channel.flush();
    channel.config().setAutoRead(true);
  }

  private static final class Peer {
    final FloorCipher sending;
    final FloorCipher receiving;
    @Nullable InetSocketAddress address;

    Peer(int number) {
      sending = new FloorCipher(number, Cipher.ENCRYPT_MODE);
      receiving = new FloorCipher(number, Cipher.DECRYPT_MODE);
    }
  }
}
