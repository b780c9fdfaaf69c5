package dev.netcode.udp.io;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Farewell;
import dev.netcode.udp.protocol.DrivenEndpoint;
import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Connects an endpoint to a Netty channel and a timer, on one event loop. The channel is on that
 * loop too, unless another driver has bound it and this one only sends through it.
 */
final class EndpointDriver extends ChannelInboundHandlerAdapter {
  private static final Logger LOG = LoggerFactory.getLogger("dev.netcode.udp");
  private static final long LOG_INTERVAL_NANOS = 10_000_000_000L;
  private static final long BACK_TO_BACK_NANOS = 100_000;

  /** If reading one batch of datagrams takes longer, the endpoint is told that it is behind. */
  private static final long BEHIND_NANOS = 2_000_000;

  private static final long CLOSE_ACK_MILLIS = 250;
  private static final long CLOSE_WAIT_MILLIS = 5_000;
  private static final long FAREWELL_MILLIS = NANOSECONDS.toMillis(Farewell.DEADLINE_NANOS);

  /** The timer fires no more often than this, so that it serves many sessions at a time. */
  private static final long MIN_TIMER_NANOS = 20_000_000;

  private final IoLoop io;
  private final DatagramChannel channel;
  private final ChannelSink sink;
  private final DrivenEndpoint endpoint;
  private final Drops drops;
  private final Runnable publishInbox;
  private final Consumer<Disconnect> onSocketLost;
  private final byte[] incoming;
  private final Runnable timerTask = task(this::runTimer);
  private @Nullable Future<?> timer;
  private long timerNanos;
  private int readInBatch;
  private long batchStartNanos;
  private long arrivalNanos;
  private long loggedNanos = System.nanoTime() - LOG_INTERVAL_NANOS;
  private long lastTaskEndNanos = loggedNanos;
  private boolean closing;
  private @Nullable Future<?> closeLimit;
  private Runnable onFinished = () -> {};
  private boolean finished;

  EndpointDriver(
      IoLoop io,
      DatagramChannel channel,
      ChannelSink sink,
      DrivenEndpoint endpoint,
      Drops drops,
      Runnable publishInbox,
      Consumer<Disconnect> onSocketLost) {
    this.io = io;
    incoming = new byte[io.slotBytes];
    this.channel = channel;
    this.sink = sink;
    this.endpoint = endpoint;
    this.drops = drops;
    this.publishInbox = publishInbox;
    this.onSocketLost = onSocketLost;
  }

  /** Binds, and waits for the result. */
  ChannelFuture bind(InetSocketAddress local) {
    channel.pipeline().addLast(this);
    ChannelFuture registered = io.loop.register(channel).awaitUninterruptibly();
    return registered.isSuccess() ? channel.bind(local).awaitUninterruptibly() : registered;
  }

  /** Wraps work for the event loop, so that what it sends and delivers goes out after it. */
  private Runnable task(Runnable work) {
    return () -> {
      try {
        work.run();
      } finally {
        finishTask();
      }
    };
  }

  /**
   * Like {@link #task}, for work that may come faster than it gets done. Netty runs queued tasks
   * for up to a second before it reads again, but a scheduled one waits until after the next read.
   */
  Runnable yieldingToReads(Runnable work) {
    Runnable task = task(work);
    Runnable timed =
        () -> {
          task.run();
          lastTaskEndNanos = System.nanoTime();
        };
    return () -> {
      if (System.nanoTime() - lastTaskEndNanos < BACK_TO_BACK_NANOS) {
        var unused = io.loop.schedule(timed, 0, NANOSECONDS);
      } else {
        timed.run();
      }
    };
  }

  void execute(Runnable task) {
    try {
      io.loop.execute(task);
    } catch (RejectedExecutionException e) {
      drops.count(Drop.SOCKET_ERROR); // The loop has ended, and reported the socket lost.
    }
  }

  /**
   * Waits for farewells, tells the peers, waits briefly for their answer, and frees the socket and
   * thread.
   */
  void close(Disconnect why, SendQueue outbox) {
    startClosing(why, outbox, this::closeChannel);
    if (!io.loop.inEventLoop()) {
      awaitClosed();
    }
    io.release();
  }

  /** Starts to end every connection, and calls back once the channel is no longer needed. */
  void startClosing(Disconnect why, SendQueue outbox, Runnable whenFinished) {
    if (!channel.isRegistered() || io.loop.isShuttingDown()) {
      whenFinished.run();
      return;
    }
    // This runs after everything that was sent.
    outbox.run(
        () -> {
          closing = true;
          onFinished = whenFinished;
          endpoint.shutDown(why, System.nanoTime());
        });
  }

  /** Closes the channel, from any thread. */
  void closeChannel() {
    if (channel.isRegistered()) {
      var unused = channel.close();
    }
  }

  /** Waits until the channel has closed and its port is free. No event loop may call this. */
  void awaitClosed() {
    if (channel.isRegistered()) {
      channel.closeFuture().awaitUninterruptibly(FAREWELL_MILLIS + CLOSE_WAIT_MILLIS);
    }
    awaitDeregistration();
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    timerTask.run();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    DatagramPacket packet = (DatagramPacket) message;
    int length = Math.min(packet.content().readableBytes(), incoming.length);
    packet.content().readBytes(incoming, 0, length);
    InetSocketAddress sender = packet.sender();
    packet.release();
    receive(incoming, length, sender);
  }

  /** Gives the endpoint one datagram of a batch, which lasts until the current task ends. */
  void receive(byte[] datagram, int length, InetSocketAddress sender) {
    if (readInBatch++ % 64 == 0) {
      arrivalNanos = System.nanoTime();
      batchStartNanos = readInBatch == 1 ? arrivalNanos : batchStartNanos;
      endpoint.setBehind(arrivalNanos - batchStartNanos > BEHIND_NANOS);
    }
    endpoint.receive(datagram, length, sender, arrivalNanos);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    finishTask();
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    if (timer != null) {
      timer.cancel(false);
    }
    if (!closing) {
      onSocketLost.accept(new Disconnect(Reason.ERROR, "The socket or its event loop was closed"));
      publishInbox.run();
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    drops.count(Drop.SOCKET_ERROR);
    long nowNanos = System.nanoTime();
    if (nowNanos - loggedNanos >= LOG_INTERVAL_NANOS) {
      loggedNanos = nowNanos;
      LOG.warn("Dropped a datagram on {}. All drops: {}", channel, drops.snapshot(), cause);
    }
  }

  private void runTimer() {
    timer = null;
    endpoint.advance(System.nanoTime());
  }

  /** Flushes what the endpoint sent and received, then finishes closing or sets the timer. */
  private void finishTask() {
    readInBatch = 0;
    endpoint.flush();
    sink.flush();
    publishInbox.run();
    if (finished) {
      return;
    }
    if (closing && closeLimit == null && !endpoint.isRunningFarewell()) {
      closeLimit = io.loop.schedule(this::finish, CLOSE_ACK_MILLIS, MILLISECONDS);
    }
    if (closing && endpoint.isIdle()) {
      finish();
    } else if (channel.isActive() && (timer == null || endpoint.wakeNanos() - timerNanos < 0)) {
      if (timer != null) {
        timer.cancel(false);
      }
      timerNanos = endpoint.wakeNanos();
      long delayNanos = Math.max(MIN_TIMER_NANOS, timerNanos - System.nanoTime());
      timer = io.loop.schedule(timerTask, delayNanos, NANOSECONDS);
    }
  }

  private void finish() {
    finished = true;
    if (timer != null) {
      timer.cancel(false);
    }
    if (closeLimit != null) {
      closeLimit.cancel(false);
    }
    onFinished.run();
  }

  /** NIO frees the port only when the selector next runs, and a scheduled task comes after that. */
  private void awaitDeregistration() {
    try {
      for (int pass = 0; pass < 2; pass++) {
        // A task with no delay may run in the same batch, before the selector.
        io.loop.schedule(() -> {}, 1_000_000, NANOSECONDS).awaitUninterruptibly(CLOSE_WAIT_MILLIS);
      }
    } catch (RejectedExecutionException e) {
      LOG.debug("The event loop ended first, and took its selector with it", e);
    }
  }
}
