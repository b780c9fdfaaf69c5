package dev.netcode.browser;

import dev.netcode.session.Session;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.io.ServerProtocol;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.ServerLimits;
import dev.netcode.udp.protocol.SessionSettings;
import dev.netcode.udp.protocol.Shard;
import dev.netcode.webtransport.session.Origins;
import dev.netcode.webtransport.session.WebEndpoint;
import dev.netcode.webtransport.session.WebLink;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** A browser and the real server's sessions in virtual time. A datagram takes one step. */
final class VirtualBrowser implements Platform, ServerProtocol.Arrivals {
  private static final long STEP_NANOS = 20_000_000;

  final List<VirtualLink> links = new ArrayList<>();
  final List<Session> sessions = new ArrayList<>();
  final Heard server = new Heard();
  String missingFeature;
  double loss;
  boolean offline;

  /** A frozen page runs nothing, and loses what arrives. */
  boolean frozen;

  boolean timersStopped;
  Runnable timer;
  Runnable leavePage;

  private final Random random = new Random(1);
  private final List<Runnable> inFlight = new ArrayList<>();
  private final WebEndpoint endpoint =
      new WebEndpoint(
          new SessionSettings(Duration.ofSeconds(10), Duration.ofMinutes(2), 2_000),
          Origins.LOOPBACK,
          Shard.split(1, ServerLimits.DEFAULT, new SecureRandom(), 0).get(0).quota,
          this,
          new Drops(),
          0);
  private long nowNanos;

  void run(Duration duration) {
    for (long step = 0; step < duration.toNanos() / STEP_NANOS; step++) {
      nowNanos += STEP_NANOS;
      if (timer != null && !frozen && !timersStopped) {
        timer.run();
      }
      List<Runnable> due = List.copyOf(inFlight);
      inFlight.clear();
      due.forEach(Runnable::run);
      if (nowNanos >= endpoint.wakeNanos()) {
        endpoint.advance(nowNanos);
      }
    }
  }

  @Override
  public String missingFeature() {
    return missingFeature;
  }

  @Override
  public long nanoTime() {
    return nowNanos;
  }

  @Override
  public Runnable repeat(Runnable task, int intervalMillis) {
    timer = task;
    return () -> timer = null;
  }

  @Override
  public Runnable onLeavingPage(Runnable task) {
    leavePage = task;
    return () -> leavePage = null;
  }

  @Override
  public Link open(Listener listener) {
    VirtualLink link = new VirtualLink(listener);
    links.add(link);
    inFlight.add(link::finishOpening);
    return link;
  }

  @Override
  public boolean hasRoom() {
    return true;
  }

  @Override
  public Receiver accept(
      Session session, byte[] credential, Object source, Supplier<String> address) {
    sessions.add(session);
    return server;
  }

  final class VirtualLink implements Link {
    final Listener page;

    /** A dead link carries nothing, and neither end is told. */
    boolean dead;

    boolean closedByPage;

    private final WebLink serverEnd =
        new WebLink() {
          @Override
          public InetSocketAddress peer() {
            return new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
          }

          @Override
          public String origin() {
            return "http://localhost";
          }

          @Override
          public void send(byte[] packet, int length) {
            byte[] copy = Arrays.copyOf(packet, length);
            if (!frozen && random.nextDouble() >= loss) {
              carry(() -> page.received(copy));
            }
          }

          @Override
          public void close() {
            if (!frozen) {
              carry(() -> page.ended("closed"));
            }
          }
        };

    VirtualLink(Listener page) {
      this.page = page;
    }

    @Override
    public void send(byte[] packet, int length) {
      byte[] copy = Arrays.copyOf(packet, length);
      if (random.nextDouble() >= loss) {
        carry(() -> endpoint.receive(serverEnd, copy, length, nowNanos));
      }
    }

    @Override
    public void close() {
      closedByPage = true;
      carry(() -> endpoint.closed(serverEnd));
    }

    private void finishOpening() {
      if (offline) {
        page.ended("no network");
      } else {
        endpoint.opened(serverEnd, nowNanos);
        page.ready();
      }
    }

    private void carry(Runnable arrival) {
      if (!dead && !offline) {
        inFlight.add(arrival);
      }
    }
  }
}
