package dev.netcode.udp.io;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;

/**
 * Lets datagrams gather for up to 2 ms between reads on a busy socket, because waking the thread
 * costs as much as reading ten. A quiet socket is read at once.
 */
final class ReadPacer extends ChannelInboundHandlerAdapter {
  private static final long MAX_PAUSE_NANOS = 2_000_000;
  private static final long WINDOW_NANOS = 50_000_000;

  /** A socket is busy if datagrams come this close together, which is 2,000 a second. */
  private static final long BUSY_GAP_NANOS = 500_000;

  /** Gathering more datagrams than this saves little, and Linux's default buffer holds only 256. */
  private static final int FULL_BATCH = 64;

  private int inBatch;
  private int inWindow;
  private long windowStartNanos = System.nanoTime();
  private long pauseNanos;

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
      long gapNanos = elapsedNanos / Math.max(1, inWindow);
      pauseNanos = gapNanos > BUSY_GAP_NANOS ? 0 : Math.min(FULL_BATCH * gapNanos, MAX_PAUSE_NANOS);
      inWindow = 0;
      windowStartNanos += elapsedNanos;
    }
    if (pauseNanos > 0 && inBatch > 0 && inBatch < 2 * FULL_BATCH) {
      context.channel().config().setAutoRead(false);
      Runnable resume = () -> context.channel().config().setAutoRead(true);
      var unused = context.executor().schedule(resume, pauseNanos, NANOSECONDS);
    }
    inBatch = 0;
  }
}
