package dev.netcode.testkit.network;

import static dev.netcode.testkit.network.Quantities.millis;
import static dev.netcode.testkit.network.Quantities.nanos;
import static dev.netcode.testkit.network.Quantities.number;
import static dev.netcode.testkit.network.Quantities.percent;
import static dev.netcode.testkit.network.Quantities.positiveNanos;
import static dev.netcode.testkit.network.Quantities.require;
import static dev.netcode.testkit.network.Quantities.share;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable description of one direction of a network. A {@link Route} pairs two.
 *
 * <p>A datagram meets the size limit, outages and loss; then the queue and the bandwidth; then the
 * delays; then duplication. Outages and traces count time from the start of the {@link
 * VirtualNetwork} or {@link UdpProxy}. A senseless value throws {@link IllegalArgumentException}.
 */
public final class Link {
  /** Delivers everything at once. Every other link derives from this one. */
  public static final Link PERFECT = new Link(new LinkSettings());

  private static final Duration DEFAULT_HOLD = Duration.ofMillis(50);
  private static final int DEFAULT_QUEUE_BYTES = 256 * 1024;

  final LinkSettings settings;

  private Link(LinkSettings settings) {
    this.settings = settings;
  }

  /**
   * Returns a link that replays a recording of one direction: a {@link DelayTrace} if the file has
   * that header, or else a {@link CapacityTrace}.
   *
   * @throws IOException if the file cannot be read or is neither; it names the file, the line and
   *     the cause
   */
  public static Link ofTrace(Path path) throws IOException {
    TraceFile file = TraceFile.read(path);
    TableHeader header = TableHeader.find(file, DelayTrace.COLUMNS);
    return header == null
        ? PERFECT.withCapacityTrace(CapacityTrace.read(file))
        : PERFECT.withDelayTrace(DelayTrace.read(file, header));
  }

  /** Delays every datagram by this much, one way. */
  public Link withLatency(Duration latency) {
    return with(copy -> copy.latencyNanos = nanos("latency", latency));
  }

  /**
   * Draws each datagram's delay uniformly from latency - jitter to latency + jitter, but not below
   * zero. Jitter does not reorder: a datagram that would overtake an earlier one arrives with it.
   */
  public Link withJitter(Duration jitter) {
    return with(copy -> copy.jitterNanos = nanos("jitter", jitter));
  }

  /** Loses this share of datagrams, from 0 to 1, each independently of the others. */
  public Link withLoss(double share) {
    return with(copy -> copy.loss = share("loss", share));
  }

  /**
   * Also loses datagrams in runs of geometrically distributed length (Gilbert's model).
   *
   * @param share the share lost in the long run, from 0 to 1
   * @param meanLength the mean number of datagrams in a run
   */
  public Link withBurstLoss(double share, double meanLength) {
    require(
        meanLength >= 1 && Double.isFinite(meanLength),
        "the mean burst length is " + meanLength + "; give 1 datagram or more");
    double most = meanLength / (meanLength + 1);
    require(
        share("burst loss", share) <= most,
        "bursts of %s datagrams can lose at most %s; lengthen them or lower the share"
            .formatted(number(meanLength), percent(most)));
    return with(
        copy -> {
          copy.burstLoss = share;
          copy.burstLength = meanLength;
        });
  }

  /** Holds this share of datagrams back by 50 ms, so that those sent meanwhile overtake them. */
  public Link withReordering(double share) {
    return withReordering(share, DEFAULT_HOLD);
  }

  /** Holds this share of datagrams back, so that those sent meanwhile overtake them. */
  public Link withReordering(double share, Duration hold) {
    return with(
        copy -> {
          copy.reordering = share("reordering", share);
          copy.holdNanos = positiveNanos("the reordering hold", hold);
        });
  }

  /** Delivers this share of datagrams twice, the copy right behind the original. */
  public Link withDuplication(double share) {
    return with(copy -> copy.duplication = share("duplication", share));
  }

  /** Adds an outage, which loses every datagram sent during it. Earlier outages stay. */
  public Link withOutage(Duration start, Duration length) {
    List<LinkSettings.Outage> outages = new ArrayList<>(settings.outages);
    outages.add(
        new LinkSettings.Outage(
            nanos("the outage's start", start), positiveNanos("the outage's length", length)));
    return with(copy -> copy.outages = List.copyOf(outages));
  }

  /**
   * Limits the rate, in place of any capacity trace. Datagrams wait their turn in a queue, and one
   * that does not fit is lost. Each counts with the transport's overhead and 28 bytes of IPv4 and
   * UDP headers.
   *
   * @param queueBytes at least 1,500; it includes the datagram that is crossing
   */
  public Link withBandwidth(long bitsPerSecond, int queueBytes) {
    require(
        bitsPerSecond >= 1_000,
        "the bandwidth is " + bitsPerSecond + "; give it in bits a second, at least 1,000");
    return withQueue(bitsPerSecond, null, queueBytes);
  }

  /** Limits the rate to a recorded one, behind a queue of 256 KiB. */
  public Link withCapacityTrace(CapacityTrace trace) {
    return withCapacityTrace(trace, DEFAULT_QUEUE_BYTES);
  }

  /** Limits the rate to a recorded one, in place of any {@linkplain #withBandwidth bandwidth}. */
  public Link withCapacityTrace(CapacityTrace trace, int queueBytes) {
    return withQueue(0, trace, queueBytes);
  }

  /**
   * Adds the delay, or the loss, of the sample in force when a datagram is sent. Where the
   * recording reorders, so does the link.
   */
  public Link withDelayTrace(DelayTrace trace) {
    return with(copy -> copy.delayTrace = trace);
  }

  /** Loses every datagram whose UDP payload, the transport's overhead included, is larger. */
  public Link withLargestDatagram(int bytes) {
    require(bytes > 0, "the largest datagram is " + bytes + "; give 1 byte or more");
    return with(copy -> copy.largestDatagramBytes = bytes);
  }

  /** Returns the latency plus the median of any delay trace. Time spent queueing is not in it. */
  public Duration medianDelay() {
    Duration latency = Duration.ofNanos(settings.latencyNanos);
    return settings.delayTrace == null ? latency : latency.plus(settings.delayTrace.medianDelay());
  }

  /** Returns the length of the longest trace that this link replays, or zero if it has none. */
  public Duration traceDuration() {
    return Duration.ofNanos(
        Math.max(
            settings.delayTrace == null ? 0 : settings.delayTrace.duration().toNanos(),
            settings.capacityTrace == null ? 0 : settings.capacityTrace.duration().toNanos()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Link link && settings.values().equals(link.settings.values());
  }

  @Override
  public int hashCode() {
    return settings.values().hashCode();
  }

  /** Lists the faults, as in {@code 75 ms latency, 15 ms jitter, 10% loss}. */
  @Override
  public String toString() {
    StringJoiner faults = new StringJoiner(", ").setEmptyValue("perfect");
    if (settings.latencyNanos > 0) {
      faults.add(millis(settings.latencyNanos) + " latency");
    }
    if (settings.jitterNanos > 0) {
      faults.add(millis(settings.jitterNanos) + " jitter");
    }
    if (settings.delayTrace != null) {
      faults.add(settings.delayTrace.toString());
    }
    if (settings.loss > 0) {
      faults.add(percent(settings.loss) + " loss");
    }
    if (settings.burstLoss > 0) {
      faults.add(
          percent(settings.burstLoss) + " loss in bursts of " + number(settings.burstLength));
    }
    if (settings.reordering > 0) {
      faults.add(percent(settings.reordering) + " reordered by " + millis(settings.holdNanos));
    }
    if (settings.duplication > 0) {
      faults.add(percent(settings.duplication) + " duplicated");
    }
    for (LinkSettings.Outage outage : settings.outages) {
      faults.add(millis(outage.lengthNanos()) + " outage at " + millis(outage.startNanos()));
    }
    if (settings.queueBytes > 0) {
      String rate =
          settings.capacityTrace == null
              ? number(settings.bitsPerSecond / 1e3) + " kbit/s"
              : settings.capacityTrace.toString();
      faults.add(rate + " with a queue of " + settings.queueBytes + " bytes");
    }
    if (settings.largestDatagramBytes < Integer.MAX_VALUE) {
      faults.add("datagrams up to " + settings.largestDatagramBytes + " bytes");
    }
    return faults.toString();
  }

  private Link withQueue(long bitsPerSecond, @Nullable CapacityTrace trace, int queueBytes) {
    require(
        queueBytes >= CapacityTrace.SLOT_BYTES,
        "the queue is " + queueBytes + " bytes; give at least 1,500, so that a datagram fits");
    return with(
        copy -> {
          copy.bitsPerSecond = bitsPerSecond;
          copy.capacityTrace = trace;
          copy.queueBytes = queueBytes;
        });
  }

  private Link with(Consumer<LinkSettings> change) {
    LinkSettings copy = settings.copy();
    change.accept(copy);
    return new Link(copy);
  }
}
