package dev.netcode.udp.io;

import io.netty.channel.DefaultMaxMessagesRecvByteBufAllocator;
import io.netty.util.UncheckedBooleanSupplier;

/**
 * Offers recvmmsg about as many slots as the last reads filled, and stops at a call that leaves one
 * empty. Netty prepares every slot through JNI for each call, which costs more than a datagram.
 * Stopping early loses nothing, because its epoll is level-triggered.
 */
final class ReadSizer extends DefaultMaxMessagesRecvByteBufAllocator {
  // With room for one datagram, Netty would not use recvmmsg or report whole slots.
  private static final int MIN_SLOTS = 2;
  private static final int MAX_SLOTS = 64;

  private final int slotBytes;

  ReadSizer(int slotBytes) {
    this.slotBytes = slotBytes;
  }

  @Override
  public ExtendedHandle newHandle() {
    return new Sizing();
  }

  private final class Sizing extends MaxMessageHandle {
    private int slots = MIN_SLOTS;

    @Override
    public int guess() {
      return slots * slotBytes;
    }

    @Override
    public boolean continueReading(UncheckedBooleanSupplier alwaysTrue) {
      boolean full = lastBytesRead() >= guess();
      if (full) {
        slots = Math.min(2 * slots, MAX_SLOTS);
      }
      return full && super.continueReading(alwaysTrue);
    }

    @Override
    public void readComplete() {
      int wanted = totalBytesRead() / slotBytes * 5 / 4 + 1;
      slots = Math.max(MIN_SLOTS, Math.min((slots + wanted) / 2, MAX_SLOTS));
    }
  }
}
