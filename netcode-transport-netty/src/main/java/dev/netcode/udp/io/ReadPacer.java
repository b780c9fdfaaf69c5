package dev.netcode.udp.io;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/**
 * Lets datagrams gather for a millisecond between reads on a busy socket, because waking the thread
 * costs more than decrypting one. A quiet socket is read at once.
 */
final class ReadPacer extends ChannelInboundHandlerAdapter {
  private static final long PAUSE_NANOS = 1_000_000;
  private static final long WINDOW_NANOS = 50_000_000;

  /** 5,000 datagrams a second. */
  private static final int BUSY_PER_WINDOW = 250;

  /** After a batch this large, a pause would only put the socket's buffer at risk. */
  private static final int LARGE_BATCH = 128;

  private int inBatch;
  private int inWindow;
  private long windowStartNanos = System.nanoTime();
  private boolean busy;

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    inBatch++;
    context.fireChannelRead(message);
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    context.fireChannelReadComplete();
    inWindow += inBatch;
    long elapsedNanos = System.nanoTime() - windowStartNanos;
    if (elapsedNanos >= WINDOW_NANOS) {
      busy = inWindow >= BUSY_PER_WINDOW * (elapsedNanos / WINDOW_NANOS);
      inWindow = 0;
      windowStartNanos += elapsedNanos;
    }
    if (busy && inBatch > 0 && inBatch < LARGE_BATCH) {
      context.channel().config().setAutoRead(false);
      Runnable resume = () -> context.channel().config().setAutoRead(true);
      var unused = context.executor().schedule(resume, PAUSE_NANOS, NANOSECONDS);
    }
    inBatch = 0;
  }
}
