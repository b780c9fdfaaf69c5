package dev.netcode.acks;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;

/** One direction of a link in virtual time: a drop-tail bottleneck, then loss and delay. */
public final class SimulatedPath {
  public static final long MILLI = 1_000_000;
  public static final long SECOND = 1_000 * MILLI;

  private record Flight(long arrivalNanos, long order, Supplier<byte[]> bytes) {}

  public long delayNanos;

  /** Each datagram's delay is off by up to this much, either way. */
  public long jitterNanos;

  public double loss;
  public double duplication;
  public long bytesPerSecond = 1_000_000_000;
  public long maxQueueNanos = 10 * SECOND;

  /** As in a shaper, this much of the queue passes at once. */
  public long burstNanos;

  public long carriedBytes;
  public long overflowCount;

  private final Random random;
  private final PriorityQueue<Flight> flights =
      new PriorityQueue<>(
          Comparator.comparingLong(Flight::arrivalNanos).thenComparingLong(Flight::order));
  private long busyUntilNanos;
  private long order;

  public SimulatedPath(long seed, long delayNanos) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.delayNanos = delayNanos;
  }

  public long queueNanos(long nowNanos) {
    return Math.max(0, busyUntilNanos - burstNanos - nowNanos);
  }

  public void send(byte[] bytes, int sizeBytes, long nowNanos) {
    if (queueNanos(nowNanos) > maxQueueNanos) {
      overflowCount++;
      return;
    }
    busyUntilNanos = Math.max(busyUntilNanos, nowNanos) + sizeBytes * SECOND / bytesPerSecond;
    carriedBytes += sizeBytes;
    if (random.nextDouble() >= loss) {
      do {
        long offNanos = random.nextLong(-jitterNanos, jitterNanos + 1);
        flights.add(
            new Flight(
                nowNanos + queueNanos(nowNanos) + delayNanos + offNanos, order++, () -> bytes));
      } while (random.nextDouble() < duplication);
    }
  }

  public void poll(long nowNanos, ObjLongConsumer<byte[]> receiver) {
    while (!flights.isEmpty() && flights.element().arrivalNanos <= nowNanos) {
      Flight flight = flights.remove();
      receiver.accept(flight.bytes.get(), flight.arrivalNanos);
    }
  }
}
