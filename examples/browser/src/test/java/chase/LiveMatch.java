package chase;

import chase.Rules.Move;
import chase.Rules.Runner;
import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;
import dev.netcode.report.Correction;
import dev.netcode.server.GameServer;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.transport.Disconnect;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import dev.netcode.webtransport.WebTransportServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The tutorial's server and a UDP player, on loopback and on a thread of their own. */
final class LiveMatch {
  static final Move IDLE = new Move(Vec2.ZERO, false);

  final WebTransportServer transport;
  final GameServer<Move> server;
  final GameClient<Move> desktop;
  final List<Correction.Cause> desktopCorrections = new CopyOnWriteArrayList<>();
  final List<Disconnect> leaves = new CopyOnWriteArrayList<>();
  volatile Move desktopMove = IDLE;
  volatile boolean crowdMoves;

  private final List<ServerEntity<Runner>> crowd = new ArrayList<>();
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private final Future<?> loop;
  private final AtomicLong longestGapNanos = new AtomicLong();
  private long updatedNanos = System.nanoTime();

  LiveMatch() {
    InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    UdpServer udp = UdpServer.builder(anyPort).bind();
    transport = WebTransportServer.builder(anyPort).alongside(udp).bind();
    server =
        Server.builder()
            .onTick(world -> moveCrowd(world.tick()))
            .onLeave((player, why) -> leaves.add(why))
            .build(transport);
    desktop =
        GameClient.builder(Rules.GAME)
            .onTick(
                tick -> tick.corrections().forEach(each -> desktopCorrections.add(each.cause())))
            .build(UdpClient.builder(udp.address()).connect());
    loop = thread.scheduleWithFixedDelay(this::update, 0, 2, TimeUnit.MILLISECONDS);
  }

  /** Runs something between updates, and fails if the loop has. */
  <T> T ask(Callable<T> question) throws Exception {
    if (loop.isDone()) {
      loop.get();
    }
    return thread.submit(question).get();
  }

  /** Adds runners that server code moves. */
  void addCrowd(int count) throws Exception {
    for (int added = 0; added < count; added++) {
      ask(() -> crowd.add(server.world().spawn(new Runner(Vec2.ZERO, Vec2.ZERO))));
    }
  }

  /** Returns where the server has the runners, in the order of their ids. */
  List<Vec2> positions() throws Exception {
    return ask(
        () ->
            server.world().entities(Runner.class).stream()
                .map(runner -> runner.state().position())
                .toList());
  }

  List<Vec2> drawnOnDesktop() throws Exception {
    return ask(
        () ->
            desktop.entities(Runner.class).stream()
                .map(runner -> runner.rendered().position())
                .toList());
  }

  /** Only a question to {@link #ask} may call this. */
  ServerEntity<Runner> runnerOf(long playerId) {
    return player(playerId).controlled(Runner.class);
  }

  /** Only a question to {@link #ask} may call this. */
  Player player(long playerId) {
    return server.world().players().stream()
        .filter(player -> player.id() == playerId)
        .findAny()
        .orElseThrow(() -> new AssertionError("Player " + playerId + " has left: " + leaves));
  }

  /** Returns the longest time between two updates since the last call. */
  double takeLongestGapMillis() {
    return longestGapNanos.getAndSet(0) / 1e6;
  }

  void close() {
    thread.shutdown();
    desktop.close();
    server.close();
  }

  private void update() {
    long nowNanos = System.nanoTime();
    longestGapNanos.accumulateAndGet(nowNanos - updatedNanos, Math::max);
    updatedNanos = nowNanos;
    server.update();
    desktop.update(desktopMove);
  }

  private void moveCrowd(long tick) {
    for (int index = 0; crowdMoves && index < crowd.size(); index++) {
      double radius = 3 + 0.06 * index;
      double angle = 2.4 * index + (double) tick / 20 / radius;
      Vec2 at = new Vec2((float) (radius * Math.cos(angle)), (float) (radius * Math.sin(angle)));
      crowd.get(index).set(new Runner(at, Vec2.ZERO));
    }
  }
}
