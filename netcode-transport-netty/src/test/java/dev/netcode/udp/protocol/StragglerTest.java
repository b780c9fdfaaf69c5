package dev.netcode.udp.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.udp.protocol.VirtualNet.TestClient;
import org.junit.jupiter.api.Test;

class StragglerTest {
  @Test
  void aLatePacketFromAnEarlierServerAtTheSameAddressIsIgnored() {
    VirtualNet earlier = new VirtualNet(1);
    earlier.join();
    earlier.accepted.get(0).send("stale");
    byte[] straggler = earlier.lastSent().bytes;

    VirtualNet fresh = new VirtualNet(2);
    TestClient client = fresh.join();
    client.endpoint.receive(straggler, straggler.length, VirtualNet.SERVER, fresh.nowNanos);
    fresh.run(50);
    fresh.accepted.get(0).send("fresh");
    fresh.run(50);

    assertThat(client.inbox.texts).containsExactly("fresh");
  }
}
