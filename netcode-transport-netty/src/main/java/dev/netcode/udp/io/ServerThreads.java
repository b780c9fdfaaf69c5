package dev.netcode.udp.io;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.udp.protocol.Shard;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.DatagramChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Starts and stops the I/O threads and sockets behind a server's port. With epoll each thread has a
 * socket, and the kernel spreads clients over them. With NIO the first thread has the only socket.
 * Either way, every thread sends from the server's port.
 */
final class ServerThreads {
  private static final int SOCKET_BUFFER_BYTES = 4 << 20;

  /** Makes what runs on one thread. */
  interface Factory {
    ServerThread create(IoLoop io, DatagramChannel channel, Shard shard);
  }

  private final List<ServerThread> threads = new ArrayList<>();
  private final List<ServerThread> socketOwners = new ArrayList<>();
  private final InetSocketAddress address;

  /** Binds the port, and starts a thread for each shard. If it throws, nothing is left running. */
  ServerThreads(
      InetSocketAddress local,
      List<Shard> shards,
      @Nullable EventLoopGroup shared,
      int maxDatagramBytes,
      Factory factory) {
    try {
      for (Shard shard : shards) {
        String suffix = shards.size() == 1 ? "" : "-" + shard.index();
        start(
            new IoLoop(shared, "netcode-udp-server" + suffix, maxDatagramBytes),
            local,
            shard,
            factory);
      }
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
    address = threads.get(0).channel.localAddress();
    if (threads.size() > 1) {
      addRouters(shards);
    }
  }

  InetSocketAddress address() {
    return address;
  }

  List<ServerThread> all() {
    return List.copyOf(threads);
  }

  /** Ends the connections of all threads at once, and then frees the sockets and the threads. */
  void close() {
    Disconnect why = new Disconnect(Reason.SERVER_CLOSED, "The server shut down");
    // No socket closes before the last thread has finished, since it may read for any of them.
    AtomicInteger unfinished = new AtomicInteger(threads.size());
    Runnable onFinished =
        () -> {
          if (unfinished.decrementAndGet() == 0) {
            socketOwners.forEach(owner -> owner.driver.closeChannel());
          }
        };
    threads.forEach(thread -> thread.driver.startClosing(why, thread.outbox, onFinished));
    if (threads.stream().noneMatch(thread -> thread.io.loop.inEventLoop())) {
      socketOwners.forEach(owner -> owner.driver.awaitClosed());
    }
    threads.forEach(thread -> thread.io.release());
  }

  private void start(IoLoop io, InetSocketAddress local, Shard shard, Factory factory) {
    if (threads.isEmpty()) {
      // The first socket binds without SO_REUSEPORT, so it fails if anyone else holds the port.
      bind(factory.create(io, newChannel(io), shard), local);
      return;
    }
    DatagramChannel first = threads.get(0).channel;
    if (io.epoll) {
      DatagramChannel channel = newChannel(io);
      EpollSupport.sharePort(first);
      EpollSupport.sharePort(channel);
      bind(
          factory.create(io, channel, shard),
          new InetSocketAddress(local.getAddress(), first.localAddress().getPort()));
    } else {
      threads.add(factory.create(io, first, shard));
    }
  }

  private void bind(ServerThread thread, InetSocketAddress local) {
    threads.add(thread);
    socketOwners.add(thread);
    ChannelFuture bound = thread.driver.bind(local);
    if (!bound.isSuccess()) {
      throw bindFailure(local, bound.cause());
    }
  }

  private void addRouters(List<Shard> shards) {
    List<HandoffQueue> queues =
        threads.stream().map(ServerThread::newHandoffQueue).collect(Collectors.toList());
    for (int index = 0; index < socketOwners.size(); index++) {
      ServerThread owner = socketOwners.get(index);
      ChannelPipeline pipeline = owner.channel.pipeline();
      pipeline.addBefore(
          pipeline.context(owner.driver).name(),
          "router",
          new ShardRouter(shards.get(index), queues, socketOwners.size() == 1));
    }
  }

  static DatagramChannel newChannel(IoLoop io) {
    DatagramChannel channel = io.newChannel(4096);
    if (io.epoll) { // Timers outside Linux may be too coarse for such short pauses.
      channel.pipeline().addLast(new ReadPacer());
    }
    channel.config().setReceiveBufferSize(SOCKET_BUFFER_BYTES);
    channel.config().setSendBufferSize(SOCKET_BUFFER_BYTES);
    return channel;
  }

  static UncheckedIOException bindFailure(InetSocketAddress local, Throwable cause) {
    return new UncheckedIOException(
        String.format(
            "Cannot bind UDP port %d on %s (%s). If the port is in use, stop the program that holds it"
                + " or choose another; port 0 picks a free one. The address must be this machine's",
            local.getPort(), local.getHostString(), cause),
        cause instanceof IOException io ? io : new IOException(cause));
  }
}
