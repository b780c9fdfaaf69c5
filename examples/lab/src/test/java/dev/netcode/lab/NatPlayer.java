package dev.netcode.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.netcode.client.GameClient;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.game.Motor;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.transport.LocalServer;
import dev.netcode.udp.Invite;
import dev.netcode.udp.LanAnnouncer;
import dev.netcode.udp.LanBrowser;
import dev.netcode.udp.LanGame;
import dev.netcode.udp.PlayerKey;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One player of {@code .ci/check-nat}. It plays without a pause, takes commands from standard
 * input, and answers each with one line.
 *
 * <p>A guest puts a number in its input, and the host's player copies the highest number that it
 * sees into its own. So when the guest sees its number on the host's entity, it has control, and
 * snapshots reach it.
 */
public final class NatPlayer {
  record Move(int number) {}

  record Runner(@Position Vec2 position, int number) {}

  static final class Run implements Motor<Runner, Move> {
    @Override
    public Runner simulate(Runner runner, Move move, Step step) {
      return new Runner(runner.position().plus(new Vec2(step.dt(), 0)), move.number());
    }
  }

  private static final Game<Move> GAME =
      Game.builder("nat", Move.class).entity(Runner.class, Run::new).build();
  private static final long FRAME_NANOS = 10_000_000;
  private static final long GIVE_UP_MILLIS = 15_000;

  private final PlayerKey key = PlayerKey.generate();
  private @Nullable GameServer<Move> server;
  private @Nullable GameClient<Move> client;
  private @Nullable UdpClient transport;
  private @Nullable UdpServer hosted;
  private @Nullable LanAnnouncer announcer;
  private @Nullable LanBrowser browser;
  private int number;
  private long joinNanos;

  private NatPlayer() {}

  /** Obeys commands until it is ended. */
  public static void main(String[] arguments) throws IOException {
    warmUp();
    System.out.println("ready");
    var player = new NatPlayer();
    var commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    while (true) {
      if (commands.ready()) {
        System.out.println(player.obey(requireNonNull(commands.readLine()).split(" ", -1)));
      }
      player.frame();
    }
  }

  /** Plays over loopback, so that the time to load classes is not counted as the network's. */
  private static void warmUp() {
    var host = new NatPlayer();
    var guest = new NatPlayer();
    guest.connect(
        host.host(
            UdpServer.builder(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .invites()));
    guest.number++;
    guest.playUntil(
        System.nanoTime(),
        () -> {
          host.frame();
          return guest.highestNumberSeen() == guest.number;
        });
    guest.leave();
    host.leave();
  }

  /** Returns the answer. A number is the time that the command took, in milliseconds. */
  private Object obey(String[] words) {
    long nowNanos = System.nanoTime();
    return switch (words[0]) {
      case "host" -> host(UdpServer.builder(0).relay(words[1], Integer.parseInt(words[2])));
      case "join" -> {
        connect(Invite.parse(words[1]));
        yield awaitControl(nowNanos);
      }
      case "announce" -> {
        announcer = LanAnnouncer.start(GAME, requireNonNull(hosted), words[1]);
        yield "announced";
      }
      case "browse" -> {
        browser = LanBrowser.start(GAME);
        yield "browsing";
      }
      case "lists" -> {
        List<String> wanted = List.of(words).subList(1, words.length);
        yield playUntil(
            nowNanos, () -> lanGames().map(LanGame::name).sorted().toList().equals(wanted));
      }
      case "invite-of" ->
          lanGames().filter(game -> game.name().equals(words[1])).findAny().orElseThrow().invite();
      case "control" -> awaitControl(nowNanos);
      case "direct" -> {
        playUntil(joinNanos, () -> !requireNonNull(transport).isRelayed());
        yield awaitControl(joinNanos);
      }
      case "path" -> requireNonNull(transport).isRelayed() ? "relayed" : "direct";
      case "resets" -> requireNonNull(client).stats().resets();
      case "leave" -> {
        leave();
        yield "left";
      }
      default -> throw new IllegalArgumentException("Unknown command " + words[0]);
    };
  }

  private Invite host(UdpServer.Builder builder) {
    UdpServer udp = builder.bind();
    hosted = udp;
    LocalServer both = LocalServer.alongside(udp);
    server =
        GameServer.builder(GAME)
            .admission(PlayerKey.admission())
            .onJoin(player -> player.spawn(new Runner(Vec2.ZERO, 0)))
            .build(both);
    client = GameClient.builder(GAME).build(both.connect());
    return udp.invite();
  }

  private Stream<LanGame> lanGames() {
    return requireNonNull(browser).games().stream();
  }

  private void connect(Invite invite) {
    joinNanos = System.nanoTime();
    transport = UdpClient.builder(invite).playerKey(key).connect();
    client = GameClient.builder(GAME).build(transport);
  }

  private long awaitControl(long sinceNanos) {
    number++;
    return playUntil(sinceNanos, () -> highestNumberSeen() == number);
  }

  /** Returns the milliseconds that have passed, also if it gave up. */
  private long playUntil(long sinceNanos, BooleanSupplier done) {
    while (!done.getAsBoolean() && millisSince(sinceNanos) < GIVE_UP_MILLIS) {
      frame();
    }
    return millisSince(sinceNanos);
  }

  private void frame() {
    if (server != null) {
      server.update();
      number = highestNumberSeen();
    }
    if (client != null) {
      client.update(new Move(number));
      if (client.disconnect() != null) {
        throw new IllegalStateException("The game has ended: " + client.disconnect());
      }
    }
    LockSupport.parkNanos(FRAME_NANOS);
  }

  private int highestNumberSeen() {
    return requireNonNull(client).entities(Runner.class).stream()
        .filter(runner -> !runner.isControlled())
        .mapToInt(runner -> runner.rendered().number())
        .max()
        .orElse(0);
  }

  private void leave() {
    requireNonNull(client).close();
    if (server != null) {
      server.close();
    }
    if (announcer != null) {
      announcer.close();
    }
    announcer = null;
    hosted = null;
    client = null;
    server = null;
    transport = null;
  }

  private static long millisSince(long nanos) {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos);
  }
}
