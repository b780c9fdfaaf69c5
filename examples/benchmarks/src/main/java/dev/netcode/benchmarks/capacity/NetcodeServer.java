package dev.netcode.benchmarks.capacity;

import dev.netcode.benchmarks.game.Bots;
import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Runner;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerStats;
import dev.netcode.udp.UdpServer;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.HdrHistogram.Recorder;

/** This library. Only the limits on how many may join differ from the defaults. */
final class NetcodeServer implements Contender {
  private static final int HANDSHAKES_PER_SECOND = 10_000;

  /** How long each update took. */
  final Recorder tickNanos = new Recorder(3);

  /** How much of that the thread was running, rather than waiting for a core or the collector. */
  final Recorder tickCpuNanos = new Recorder(3);

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final Size size;
  private final UdpServer transport;
  private final GameServer<Move> server;

  private final Ticker ticker;

  NetcodeServer(Size size) {
    this.size = size;
    transport = transport(size.clients).bind();
    server = server(Running.game().build(), size).build(transport);
    ticker = new Ticker(this::tick, server::nextTickNanos);
  }

  static UdpServer.Builder transport(int clients) {
    return UdpServer.builder(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
        .maxConnectionsPerAddress(clients)
        .maxHandshakesPerSecond(HANDSHAKES_PER_SECOND)
        .maxHandshakesPerAddressPerSecond(HANDSHAKES_PER_SECOND);
  }

  static GameServerBuilder<Move> server(Game<Move> game, Size size) {
    Bots bots = new Bots();
    return GameServer.builder(game)
        .maxPlayers(size.clients)
        .interestRadius(Running.ROOM_VIEW_RADIUS)
        .onStart(world -> bots.add(world, size.players() - size.clients, room(size, size.clients)))
        .onJoin(player -> player.spawn(Runner.at(room(size, (int) player.id() - 1))))
        .onTick(world -> bots.tick());
  }

  ServerStats stats() {
    return server.stats();
  }

  @Override
  public List<Object> crowdArguments() {
    return List.of("netcode", transport.port(), size.clients, 1);
  }

  @Override
  public long ticks() {
    return stats().ticks();
  }

  @Override
  public long inputs() {
    ServerStats stats = stats();
    return stats.ticks() * size.clients - stats.lateInputs();
  }

  @Override
  public void close() {
    ticker.close();
    server.close();
  }

  private void tick() {
    long startNanos = System.nanoTime();
    long startCpuNanos = threads.getCurrentThreadCpuTime();
    server.update();
    tickCpuNanos.recordValue(threads.getCurrentThreadCpuTime() - startCpuNanos);
    tickNanos.recordValue(System.nanoTime() - startNanos);
  }

  private static Vec3 room(Size size, int player) {
    return Running.room(player / size.visible);
  }
}
