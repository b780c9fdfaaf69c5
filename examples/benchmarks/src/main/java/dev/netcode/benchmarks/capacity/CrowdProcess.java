package dev.netcode.benchmarks.capacity;

import com.google.gson.Gson;
import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.udp.UdpClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.crypto.Cipher;

/**
 * The process that runs a server's clients, each with its own socket, on two threads. It answers
 * each byte of its input with a {@link Tally}, and ends when its input does.
 */
public final class CrowdProcess {
  /** One client in this many decodes every entity. It is prime, so they fall in all shards. */
  private static final int DECODING_EVERY = 61;

  /** All join at once, so on a small machine the last waits long. */
  static final Duration PATIENCE = Duration.ofSeconds(60);

  /**
   * Enough for the longest round trip. The collector copies every stored state, and stops all
   * clients meanwhile.
   */
  private static final int HISTORY_TICKS = 32;

  private final List<Shard> shards = List.of(new Shard(), new Shard());

  // KryoNet drops a client whose TCP connection closes.
  private final List<Socket> keptOpen = new ArrayList<>();

  private CrowdProcess() {}

  /**
   * Takes the kind of links, a contender's name, its UDP port, the number of clients, and its own
   * argument.
   */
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
        new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[2]));
    int count = Integer.parseInt(arguments[3]);
    Joiner joiner =
        switch (arguments[1]) {
          case "netcode" -> netcode(server, Integer.parseInt(arguments[4]));
          case "kryonet" -> kryonet(server, Integer.parseInt(arguments[4]));
          default -> floor(server, Integer.parseInt(arguments[4]));
        };
    for (int number = 0; number < count; number++) {
      Shard shard = shards.get(number % shards.size());
      ClientPath path =
          arguments[0].equals("mixed") ? ClientPath.mixed(number) : ClientPath.perfect();
      shard.clients.add(joiner.join(number, path, shard));
    }
    for (int index = 0; index < shards.size(); index++) {
      shards.get(index).start(index, shards.size());
    }
    while (System.in.read() >= 0) {
      Tally total = new Tally();
      shards.forEach(shard -> shard.addTo(total));
      System.out.println(new Gson().toJson(total));
    }
  }

  private Joiner netcode(InetSocketAddress server, int matches) {
    Game<Move> game = Running.game().build();
    return (number, path, shard) ->
        new NetcodeClient(
            GameClient.builder(game)
                .match(NetcodeHost.matchName(number % matches))
                .historyTicks(HISTORY_TICKS)
                .onDisconnect(why -> {}),
            UdpClient.builder(server).eventLoopGroup(shard.group).timeout(PATIENCE).connect(),
            number,
            number % DECODING_EVERY == 0,
            path,
            shard);
  }

  private Joiner kryonet(InetSocketAddress server, int tcpPort) {
    KryoJoin handshake = new KryoJoin(tcpPort);
    return (number, path, shard) -> {
      RawClient client = new RawClient(server, handshake.input(), path, shard);
      keptOpen.add(handshake.register(client));
      return client;
    };
  }

  private Joiner floor(InetSocketAddress server, int inputBytes) {
    return (number, path, shard) -> {
      byte[] packet = new byte[FloorCipher.HEADER_BYTES + inputBytes + FloorCipher.TAG_BYTES];
      new FloorCipher(number, Cipher.ENCRYPT_MODE).seal(new byte[inputBytes], packet);
      return new RawClient(server, packet, path, shard);
    };
  }

  private interface Joiner {
    LoadClient join(int number, ClientPath path, Shard shard) throws IOException;
  }
}
