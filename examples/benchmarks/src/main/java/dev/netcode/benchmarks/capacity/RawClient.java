package dev.netcode.benchmarks.capacity;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;

/**
 * A socket that repeats one input over its path, and counts what comes back. Nothing here reads a
 * snapshot, so delaying or losing one would change nothing.
 */
final class RawClient extends SimpleChannelInboundHandler<DatagramPacket> implements LoadClient {
  private static final int MAX_DATAGRAM_BYTES = 32_768;

  private final EpollDatagramChannel channel = new EpollDatagramChannel();
  private final InetSocketAddress server;
  private final byte[] input;
  private final ClientPath path;
  private final Shard shard;
  private boolean answered;

  RawClient(InetSocketAddress server, byte[] input, ClientPath path, Shard shard) {
    this.server = server;
    this.input = input;
    this.path = path;
    this.shard = shard;
    channel.config().setRecvByteBufAllocator(new FixedRecvByteBufAllocator(MAX_DATAGRAM_BYTES));
    channel.pipeline().addLast(this);
    shard.group.register(channel).syncUninterruptibly();
    channel.bind(new InetSocketAddress(server.getAddress(), 0)).syncUninterruptibly();
  }

  void send(byte[] bytes) {
    ByteBuf content = channel.alloc().directBuffer(bytes.length).writeBytes(bytes);
    var unused = channel.writeAndFlush(new DatagramPacket(content, server), channel.voidPromise());
  }

  @Override
  public void frame() {
    shard.send(path, input.length, arrivalNanos -> send(input));
  }

  @Override
  public boolean isPlaying() {
    return answered;
  }

  @Override
  public int visible() {
    return -1;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, DatagramPacket datagram) {
    answered = true;
    shard.tally.countReceived(datagram.content().readableBytes());
  }
}
