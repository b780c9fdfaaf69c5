package dev.netcode.benchmarks.capacity;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.EpollIoHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/** Some of the clients. One thread runs both their sockets and their frames. */
final class Shard {
  /** Real clients are not in step, so their frames are spread over this many parts of a tick. */
  private static final int SLICES = 8;

  /** After a longer stall, frames are skipped. */
  private static final int MAX_SLICES_BEHIND = 3 * SLICES;

  final EventLoopGroup group = new MultiThreadIoEventLoopGroup(1, EpollIoHandler.newFactory());
  final List<LoadClient> clients = new ArrayList<>();
  final Tally tally = new Tally();
  private final InFlight toServer = new InFlight();
  private long startNanos;
  private long slicesRun;
  private long frameNanos = System.nanoTime();

  /** Starts the frames. From now on only the shard's thread touches the clients. */
  void start(int index, int shards) {
    startNanos = System.nanoTime() - index * Size.TICK_NANOS / SLICES / shards;
    group.execute(this::runDueSlices);
  }

  void addTo(Tally total) {
    group.submit(() -> total.add(tally, clients)).syncUninterruptibly();
  }

  /**
   * Returns when the present frame was due. A client on this clock sends once in every tick, and a
   * frame that had to wait for a core looks to it like jitter on the link.
   */
  long frameNanos() {
    return frameNanos;
  }

  /** Counts a datagram, and has it written to its socket in the slice in which its delay ends. */
  void send(ClientPath path, int bytes, LongConsumer write) {
    tally.countSent(bytes);
    toServer.add(path, frameNanos, write);
  }

  private void runDueSlices() {
    long due = (System.nanoTime() - startNanos) * SLICES / Size.TICK_NANOS;
    for (slicesRun = Math.max(slicesRun, due - MAX_SLICES_BEHIND); slicesRun < due; slicesRun++) {
      frameNanos = startNanos + (slicesRun + 1) * Size.TICK_NANOS / SLICES;
      for (int index = (int) (slicesRun % SLICES); index < clients.size(); index += SLICES) {

        clients.get(index).frame();
      }
      toServer.deliverUntil(frameNanos);
    }
    long nextNanos = startNanos + (due + 1) * Size.TICK_NANOS / SLICES + 1;
    var unused =
        group.schedule(this::runDueSlices, nextNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
  }
}
