package dev.netcode.benchmarks.capacity;

import com.google.gson.Gson;
import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.udp.UdpClient;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.EpollIoHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.crypto.Cipher;

/**
 * The process that runs a server's clients, each with its own socket, all on one event loop. It
 * answers each byte of its input with a {@link Tally}, and ends when its input does.
 */
public final class CrowdProcess {
  /** Real clients are not in step, so their frames are spread over this many parts of a tick. */
  private static final int SLICES = 16;

  /** One client in this many decodes every entity. It is prime, so they fall in all slices. */
  private static final int DECODING_EVERY = 61;

  private final EventLoopGroup group =
      new MultiThreadIoEventLoopGroup(1, EpollIoHandler.newFactory());
  private final List<LoadClient> clients = new ArrayList<>();
  private final Tally tally = new Tally();
  private final long startNanos = System.nanoTime();
  // KryoNet drops a client whose TCP connection closes.
  private final List<Socket> keptOpen = new ArrayList<>();
  private long slicesRun;

  private CrowdProcess() {}

  /** Takes a contender's name, its UDP port, the number of clients, and its own argument. */
  public static void main(String[] arguments) throws IOException {
    try {
      new CrowdProcess().run(arguments);
    } catch (IOException | RuntimeException failure) {
      System.err.println("The clients failed: " + failure);
    }
    Runtime.getRuntime().halt(0);
  }

  private void run(String[] arguments) throws IOException {
    InetSocketAddress server =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[1]));
    int count = Integer.parseInt(arguments[2]);
    Joiner joiner =
        switch (arguments[0]) {
          case "netcode" -> netcode(server);
          case "kryonet" -> kryonet(server, Integer.parseInt(arguments[3]));
          default -> floor(server, Integer.parseInt(arguments[3]));
        };
    List<LoadClient> joined = new ArrayList<>();
    for (int number = 0; number < count; number++) {
      joined.add(joiner.join(number));
    }
    group.execute(() -> clients.addAll(joined));
    group.execute(this::runDueSlices);
    while (System.in.read() >= 0) {
      System.out.println(group.submit(this::report).syncUninterruptibly().getNow());
    }
  }

  private Joiner netcode(InetSocketAddress server) {
    Game<Move> game = Running.game().build();
    return number ->
        new NetcodeClient(
            GameClient.builder(game).onDisconnect(why -> {}),
            UdpClient.builder(server).eventLoopGroup(group).connect(),
            number,
            number % DECODING_EVERY == 0,
            tally);
  }

  private Joiner kryonet(InetSocketAddress server, int tcpPort) {
    KryoJoin handshake = new KryoJoin(tcpPort);
    return number -> {
      RawClient client = new RawClient(group, server, handshake.input(), tally);
      keptOpen.add(handshake.register(client));
      return client;
    };
  }

  private Joiner floor(InetSocketAddress server, int inputBytes) {
    return number -> {
      byte[] packet = new byte[FloorCipher.HEADER_BYTES + inputBytes + FloorCipher.TAG_BYTES];
      new FloorCipher(number, Cipher.ENCRYPT_MODE).seal(new byte[inputBytes], packet);
      return new RawClient(group, server, packet, tally);
    };
  }

  /** After a stall, each client still runs only one frame. */
  private void runDueSlices() {
    long due = (System.nanoTime() - startNanos) * SLICES / Size.TICK_NANOS;
    for (slicesRun = Math.max(slicesRun, due - SLICES); slicesRun < due; slicesRun++) {
      for (int index = (int) (slicesRun % SLICES); index < clients.size(); index += SLICES) {
        clients.get(index).frame();
      }
    }
    long nextNanos = startNanos + (due + 1) * Size.TICK_NANOS / SLICES + 1;
    var unused =
        group.schedule(this::runDueSlices, nextNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  private String report() {
    tally.playing = (int) clients.stream().filter(LoadClient::isPlaying).count();
    tally.visible =
        clients.stream()
            .mapToInt(LoadClient::visible)
            .filter(seen -> seen >= 0)
            .average()
            .orElse(0);
    return new Gson().toJson(tally);
  }

  private interface Joiner {
    LoadClient join(int number) throws IOException;
  }
}
