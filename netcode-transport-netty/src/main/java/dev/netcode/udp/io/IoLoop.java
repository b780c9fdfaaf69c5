package dev.netcode.udp.io;

import dev.netcode.udp.protocol.PacketFormat;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.IoEventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The event loop of one socket: its own, or one borrowed from the caller's group. */
final class IoLoop {
  static final long JOIN_MILLIS = 5_000;

  final EventLoop loop;
  final boolean epoll;

  /**
   * The size of a read buffer. It exceeds any valid datagram, so a truncated one counts as
   * oversize.
   */
  final int slotBytes;

  private final boolean borrowed;
  private volatile @Nullable Thread ownThread;

  IoLoop(@Nullable EventLoopGroup shared, String threadName) {
    this(shared, threadName, PacketFormat.MAX_DATAGRAM_BYTES);
  }

  IoLoop(@Nullable EventLoopGroup shared, String threadName, int maxDatagramBytes) {
    slotBytes = maxDatagramBytes + 16;
    borrowed = shared != null;
    if (shared != null) {
      loop = shared.next();
      epoll = !(loop instanceof IoEventLoop io && io.isIoType(NioIoHandler.class));
      if (epoll && !(hasEpoll() && loop instanceof IoEventLoop io && EpollSupport.runs(io))) {
        throw new IllegalArgumentException("The event loop group must run NIO or epoll");
      }
      return;
    }
    ThreadFactory threads =
        task -> {
          Thread thread = new FastThreadLocalThread(task, threadName);
          thread.setDaemon(true);
          ownThread = thread;
          return thread;
        };
    epoll = hasEpoll();
    // A group would start Netty's global executor when it ends, and that thread outlives close().
    loop =
        new SingleThreadIoEventLoop(
            null, threads, epoll ? EpollSupport.handlerFactory() : NioIoHandler.newFactory());
  }

  DatagramChannel newChannel(int datagramsPerWake) {
    DatagramChannel channel;
    try {
      channel = epoll ? EpollSupport.newChannel(slotBytes) : new NioDatagramChannel();
    } catch (RuntimeException noSocket) {
      release();
      throw noSocket;
    }
    var allocator = epoll ? new ReadSizer(slotBytes) : new FixedRecvByteBufAllocator(slotBytes);
    channel.config().setRecvByteBufAllocator(allocator.maxMessagesPerRead(datagramsPerWake));
    return channel;
  }

  /** Ends the thread, unless it is borrowed. */
  void release() {
    if (!borrowed) {
      // This starts the thread if nothing else has, to close the selector.
      var unused = loop.shutdownGracefully(0, JOIN_MILLIS, TimeUnit.MILLISECONDS);
      join(Objects.requireNonNull(ownThread), JOIN_MILLIS);
    }
  }

  static void join(Thread thread, long millis) {
    boolean interrupted = Thread.interrupted(); // An interrupted game must still be able to close.
    try {
      thread.join(millis);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean hasEpoll() {
    try {
      return EpollSupport.isAvailable();
    } catch (NoClassDefFoundError absent) {
      return false;
    }
  }
}
