package dev.netcode.udp.io;

import dev.netcode.udp.protocol.DatagramSink;
import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.PacketFormat;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Writes datagrams so that they share a flush, which epoll makes one sendmmsg. */
final class ChannelSink implements DatagramSink {
  private static final int DATAGRAMS_PER_FLUSH = 64;
  private static final int MAX_UNSENT_BYTES = 1 << 20;

  private final Channel channel;
  private final Drops drops;
  // The buffers are reused, because allocating one costs a tenth as much as sending it. They are
  // never released: the garbage collector frees their memory.
  private final @Nullable ByteBuf[] buffers = new ByteBuf[DATAGRAMS_PER_FLUSH];
  private int unflushed;

  ChannelSink(Channel channel, Drops drops) {
    this.channel = channel;
    this.drops = drops;
    channel
        .config()
        .setWriteBufferWaterMark(new WriteBufferWaterMark(MAX_UNSENT_BYTES / 2, MAX_UNSENT_BYTES));
  }

  @Override
  public void send(byte[] datagram, int length, InetSocketAddress to) {
    if (!channel.isWritable()) {
      drops.count(Drop.SEND_QUEUE_FULL);
      return;
    }
    ByteBuf content = emptyBuffer(length).writeBytes(datagram, 0, length);
    // The void promise passes a failure to exceptionCaught.
    var unused = channel.write(new DatagramPacket(content, to), channel.voidPromise());
    if (++unflushed == DATAGRAMS_PER_FLUSH) {
      flush();
    }
  }

  void flush() {
    if (unflushed > 0) {
      unflushed = 0;
      channel.flush();
    }
  }

  private ByteBuf emptyBuffer(int length) {
    ByteBuf buffer = buffers[unflushed];
    if (buffer == null) {
      buffer = Unpooled.wrappedBuffer(ByteBuffer.allocateDirect(PacketFormat.MAX_DATAGRAM_BYTES));
      buffers[unflushed] = buffer;
    }
    // While the socket is full, the channel still holds those of the last flush.
    return buffer.refCnt() == 1 ? buffer.clear().retain() : channel.alloc().directBuffer(length);
  }
}
