package dev.netcode.udp.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.udp.protocol.Drops;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

class ChannelSinkTest {
  private final EmbeddedChannel channel = new EmbeddedChannel();
  private final ChannelSink sink = new ChannelSink(channel, new Drops());

  @Test
  void reusesABufferOnlyOnceTheChannelIsDoneWithIt() {
    ByteBuf first = send(1, 2);
    ByteBuf second = send(3);
    assertThat(ByteBufUtil.getBytes(first)).containsExactly(1, 2);
    assertThat(ByteBufUtil.getBytes(second)).containsExactly(3);

    first.release();
    assertThat(second.release()).isTrue();
    ByteBuf third = send(4);
    assertThat(third).isSameAs(first);
    assertThat(ByteBufUtil.getBytes(third)).containsExactly(4);
  }

  private ByteBuf send(int... values) {
    byte[] datagram = new byte[values.length];
    for (int index = 0; index < values.length; index++) {
      datagram[index] = (byte) values[index];
    }
    sink.send(
        datagram, datagram.length, new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
    sink.flush();
    return channel.<DatagramPacket>readOutbound().content();
  }
}
