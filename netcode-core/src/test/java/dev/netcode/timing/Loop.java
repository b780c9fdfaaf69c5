package dev.netcode.timing;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.field.Press;
import dev.netcode.input.InputReceiver;
import dev.netcode.input.InputSender;
import dev.netcode.schema.Role;
import dev.netcode.schema.Schema;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongPredicate;

/** A client and a server with nothing but clocks and inputs, in virtual time. Times are seconds. */
final class Loop {
  record Keys(int frame, @Press boolean fire) {}

  private record Packet(double arrival, long tick, BitReader in) {}

  /** What happened during one {@link #run}. */
  static final class Figures {
    int ticks;
    int lateInputs;
    int frames;
    int extrapolatedFrames;
    int jumps;
    double waitSum;
    double viewLagSum;
    double worstSpeedChange;

    double waitMillis() {
      return 1000 * waitSum / (ticks - lateInputs);
    }

    double lateShare() {
      return (double) lateInputs / ticks;
    }

    /** Returns how far the drawn moment was behind the server's present. */
    double viewLagMillis() {
      return 1000 * viewLagSum / frames;
    }

    double extrapolatedShare() {
      return (double) extrapolatedFrames / frames;
    }
  }

  private static final Schema<Keys> SCHEMA = Schema.of(Keys.class, Role.INPUT);

  /** The one-way delay by send time, or NaN for a loss. */
  DoubleUnaryOperator delay = time -> 0;

  LongPredicate losesSnapshot = tick -> false;
  double loss;
  double framesPerSecond = 240;
  double frameNoise;
  double clientSpeed = 1;
  double nextFrame;
  double serverResumes;
  double now;

  private final int tickRate;
  private final int ticksPerSnapshot;
  private final long originNanos;
  private final Random random;
  private final ServerClock serverClock;
  private final PredictionClock clock;
  private final ViewClock view;
  private final InputSender<Keys> sender;
  private final InputReceiver<Keys> receiver;
  private final PriorityQueue<Packet> uplink = newLink();
  private final PriorityQueue<Packet> downlink = newLink();
  private long serverTick = 500_000;
  private long firstInputTick = Long.MAX_VALUE;
  private long clientTick;
  private long newestSnapshot;
  private double lastFrame;
  private int frame;

  Loop(int tickRate, int ticksPerSnapshot, long originNanos, long seed) {
    this.tickRate = tickRate;
    this.ticksPerSnapshot = ticksPerSnapshot;
    this.originNanos = originNanos;
    random = new Random(seed);
    serverClock = new ServerClock(tickRate, serverTick + 1, originNanos);
    clock = new PredictionClock(tickRate);
    view = new ViewClock(tickRate, ticksPerSnapshot);
    sender = new InputSender<>(SCHEMA, tickRate);
    receiver = new InputReceiver<>(SCHEMA, tickRate, InputReceiver.defaultNeutral(SCHEMA));
  }

  /** Returns a loop at 60 ticks and 30 snapshots a second. */
  static Loop withRoundTrip(double seconds) {
    Loop loop = new Loop(60, 2, 0, 1);
    loop.delay = time -> seconds / 2;
    return loop;
  }

  Figures run(double seconds) {
    Figures figures = new Figures();
    double end = now + seconds;
    while (true) {
      double due = (serverClock.nanosAt(serverTick + 1) - originNanos) / 1e9;
      double nextTick = Math.max(due, serverResumes);
      now = Math.min(end, Math.min(nextTick, nextFrame));
      if (now == end) {
        return figures;
      } else if (now == nextTick) {
        updateServer(figures);
      } else {
        updateClient(figures);
        lastFrame = now;
        nextFrame = now + (1 + frameNoise * (2 * random.nextDouble() - 1)) / framesPerSecond;
      }
    }
  }

  double viewTick() {
    return view.tick();
  }

  private void updateServer(Figures figures) {
    int due = serverClock.dueTicks(serverNanos(now), serverTick);
    while (!uplink.isEmpty() && uplink.element().arrival <= now) {
      Packet packet = uplink.remove();
      double arrivalTick = serverClock.ticksAt(serverNanos(packet.arrival));
      receiver.read(packet.in, arrivalTick, serverTick);
    }
    for (; due > 0; due--) {
      receiver.take(++serverTick);
      if (serverTick >= firstInputTick) {
        figures.ticks++;
        if (receiver.wasOnTime()) {
          figures.waitSum += receiver.waitTicks() / tickRate;
        } else {
          figures.lateInputs++;
        }
      }
      if (serverTick % ticksPerSnapshot == 0) {
        BitWriter out = new BitWriter();
        receiver.writeFeedback(out, serverTick);
        if (!losesSnapshot.test(serverTick)) {
          send(downlink, serverTick, out);
        }
      }
    }
  }

  private void updateClient(Figures figures) {
    long nanos = clientNanos(now);
    double tickBefore = clock.tick();
    double viewBefore = view.tick();
    boolean wasStarted = clock.isStarted();
    while (!downlink.isEmpty() && downlink.element().arrival <= now) {
      receive(downlink.remove(), nanos);
    }
    if (!clock.isStarted()) {
      return;
    }
    view.advance(nanos);
    sender.frame(new Keys(frame++, false), view.tick());
    if (clock.advance(nanos)) {
      figures.jumps++;
      sender.jumped();
      clientTick = (long) clock.tick();
    } else if (wasStarted) {
      double ticks = (now - lastFrame) * tickRate;
      double change = Math.abs((clock.tick() - tickBefore) / ticks - 1);
      double viewChange = Math.abs((view.tick() - viewBefore) / ticks - 1);
      figures.worstSpeedChange = Math.max(figures.worstSpeedChange, Math.max(change, viewChange));
    }
    if (wasStarted && view.tick() < viewBefore) {
      throw new AssertionError("the view ran backwards at " + now);
    }
    runTicks(nanos);
    figures.frames++;
    figures.extrapolatedFrames += view.isExtrapolating() ? 1 : 0;
    figures.viewLagSum += (serverClock.ticksAt(serverNanos(now)) - view.tick()) / tickRate;
  }

  private void receive(Packet packet, long nanos) {
    long arrivalNanos = clientNanos(packet.arrival);
    long roundTripNanos = Math.round(2e9 * delay.applyAsDouble(0));
    view.snapshot(packet.tick, arrivalNanos);
    if (!clock.isStarted()) {
      clock.start(packet.tick, arrivalNanos, roundTripNanos, nanos);
      clientTick = (long) clock.tick();
    } else if (packet.tick > newestSnapshot) {
      clock.snapshot(packet.tick, arrivalNanos, roundTripNanos);
    }
    newestSnapshot = Math.max(newestSnapshot, packet.tick);
    sender.readFeedback(packet.in, packet.tick, (tick, early) -> clock.arrived(tick, early, nanos));
  }

  private void runTicks(long nanos) {
    if (clock.tick() - clientTick > 0.26 * tickRate + 1) {
      throw new AssertionError("too many ticks in one frame at " + now);
    }
    if (clientTick + 1 > clock.tick()) {
      return;
    }
    while (clientTick + 1 <= clock.tick()) {
      sender.nextTick(++clientTick);
      clock.sent(clientTick, nanos);
      firstInputTick = Math.min(firstInputTick, clientTick);
    }
    BitWriter out = new BitWriter();
    sender.write(out, clock.marginTicks());
    send(uplink, clientTick, out);
  }

  private void send(PriorityQueue<Packet> link, long tick, BitWriter out) {
    double arrival = now + delay.applyAsDouble(now);
    if (!Double.isNaN(arrival) && random.nextDouble() >= loss) {
      link.add(new Packet(arrival, tick, new BitReader().wrap(out.toByteArray())));
    }
  }

  private long serverNanos(double time) {
    return originNanos + Math.round(time * 1e9);
  }

  private long clientNanos(double time) {
    return originNanos + Math.round(time * clientSpeed * 1e9);
  }

  private static PriorityQueue<Packet> newLink() {
    return new PriorityQueue<>(
        Comparator.comparingDouble(Packet::arrival).thenComparingLong(Packet::tick));
  }
}
