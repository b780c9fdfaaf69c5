package dev.netcode.udp.io;

import dev.netcode.udp.protocol.PacketFormat;
import dev.netcode.udp.protocol.Shard;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DatagramPacket;
import java.util.List;

/**
 * Passes each datagram that a socket reads for another I/O thread to that thread. A server with one
 * thread has no router.
 */
final class ShardRouter extends ChannelInboundHandlerAdapter {
  private final Shard shard;
  private final List<HandoffQueue> queues;
  private final boolean onlySocket;

  /**
   * @param shard the shard of the thread that reads this socket
   * @param queues the queue of each shard
   * @param onlySocket whether the server has no other socket, so that the kernel cannot spread new
   *     clients over the threads
   */
  ShardRouter(Shard shard, List<HandoffQueue> queues, boolean onlySocket) {
    this.shard = shard;
    this.queues = queues;
    this.onlySocket = onlySocket;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    DatagramPacket packet = (DatagramPacket) message;
    int owner = ownerOf(packet.content());
    if (owner == shard.index()) {
      context.fireChannelRead(packet);
    } else {
      byte[] bytes = ByteBufUtil.getBytes(packet.content());
      packet.release();
      queues.get(owner).add(bytes, packet.sender());
    }
  }

  private int ownerOf(ByteBuf datagram) {
    int length = datagram.readableBytes();
    // This thread's endpoint counts and drops a datagram of an impossible size.
    return length < Shard.HEADER_BYTES || length > PacketFormat.MAX_DATAGRAM_BYTES
        ? shard.index()
        : shard.ownerOf(datagram.getLong(datagram.readerIndex()), onlySocket);
  }
}
