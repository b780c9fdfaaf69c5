package dev.netcode.testkit.network;

import dev.netcode.transport.Connection;
import java.time.Duration;

/** A server and one client on a virtual network. */
final class Pair {
  final VirtualNetwork network;
  final VirtualClient client;
  final ReceivedLog atServer = new ReceivedLog();
  final ReceivedLog atClient = new ReceivedLog();
  Connection connection;

  Pair(long seed, Route route) {
    network = new VirtualNetwork(seed);
    client = network.connect(route, new byte[] {7});
  }

  /** Returns a pair with a round trip of 100 ms, one second into its run. */
  static Pair connected() {
    Pair pair = new Pair(1, Route.roundTrip(Duration.ofMillis(100)));
    pair.run(1_000);
    return pair;
  }

  /** Lets time pass, then polls both ends. */
  void run(long millis) {
    network.advance(Duration.ofMillis(millis));
    network
        .server()
        .poll(
            accepted -> {
              connection = accepted;
              return atServer;
            });
    client.poll(atClient);
  }

  void sendBothWays(int number) {
    client.send(ReceivedLog.numbered(number), 4);
    client.flush();
    connection.send(ReceivedLog.numbered(number), 4);
    network.server().flush();
  }
}
