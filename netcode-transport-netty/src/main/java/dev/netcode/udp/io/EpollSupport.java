package dev.netcode.udp.io;

import io.netty.channel.IoEventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.socket.DatagramChannel;

/** The only class that refers to Netty's epoll classes, so that the others load without them. */
final class EpollSupport {
  private EpollSupport() {}

  static boolean isAvailable() {
    return Epoll.isAvailable();
  }

  static IoHandlerFactory handlerFactory() {
    return EpollIoHandler.newFactory();
  }

  static boolean runs(IoEventLoop loop) {
    return loop.isIoType(EpollIoHandler.class);
  }

  /** Sets SO_REUSEPORT on a channel from {@link #newChannel}. */
  static void sharePort(DatagramChannel channel) {
    ((EpollDatagramChannel) channel).config().setReusePort(true);
  }

  /** Opens a channel that reads with recvmmsg, into slots of the given size. */
  static DatagramChannel newChannel(int slotBytes) {
    EpollDatagramChannel channel = new EpollDatagramChannel();
    channel.config().setMaxDatagramPayloadSize(slotBytes);
    return channel;
  }
}
