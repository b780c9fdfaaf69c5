package dev.netcode.udp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.transport.Disconnect.Reason;
import org.junit.jupiter.api.Test;

class ConnectTest {
  @Test
  void exchangesAndLeaves() {
    try (Loopback net = new Loopback()) {
      Loopback.Client client =
          net.join(net.client().pin(net.server.fingerprint()).credential("me"));
      net.exchange(client, 0);
      client.udp().close();
      net.await(() -> !net.accepted.get(0).inbox().ends.isEmpty());
      assertThat(net.accepted.get(0).inbox().reasons()).containsExactly(Reason.LEFT);
    }
  }
}
