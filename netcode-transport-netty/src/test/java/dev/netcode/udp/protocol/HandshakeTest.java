package dev.netcode.udp.protocol;

import static dev.netcode.transport.ConnectionState.CONNECTED;
import static dev.netcode.udp.protocol.VirtualNet.ANONYMOUS;
import static dev.netcode.udp.protocol.VirtualNet.address;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.udp.protocol.VirtualNet.SentPacket;
import dev.netcode.udp.protocol.VirtualNet.TestClient;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;

class HandshakeTest {
  private static final InetSocketAddress STRANGER = address("203.0.113.1", 1);

  private final VirtualNet net = new VirtualNet(1);

  @Test
  void joinsAndLearnsOfAKick999TimesIn1000AtThirtyPercentLoss() {
    net.loss = 0.3;
    net.duplication = 0.1;
    net.jitterMillis = 60;
    int joined = 0;
    int toldWithinHalfASecond = 0;
    Disconnect kick = new Disconnect(Reason.KICKED, "Too fast");
    for (int i = 0; i < 1000; i++) {
      TestClient client = net.start(ANONYMOUS);
      net.settle(client);
      joined += client.state() == CONNECTED ? 1 : 0;
      net.accepted.get(net.accepted.size() - 1).session().close(kick, net.nowNanos);
      long millis = net.runUntil(() -> !client.inbox.ends.isEmpty());
      toldWithinHalfASecond += millis <= 500 && client.inbox.ends.equals(List.of(kick)) ? 1 : 0;
      net.hosts.remove(client.address);
    }
    assertThat(joined).isGreaterThanOrEqualTo(999);
    assertThat(toldWithinHalfASecond).isGreaterThanOrEqualTo(999);
    assertThat(net.accepted).hasSize(1000);
    net.run(25_000);
    assertThat(net.server.sessionCount()).isZero();
  }

  @Test
  void joinsInThreeRoundTripsAndHidesTheCredential() {
    TestClient client = net.start(pinnedTo(VirtualNet.KEY.publicKey()));

    assertThat(net.settle(client)).isLessThanOrEqualTo(3 * 50 + 5);
    assertThat(net.accepted.get(0).credential()).isEqualTo("open sesame");
    assertThat(net.sent).noneMatch(p -> new String(p.bytes, ISO_8859_1).contains("sesame"));
  }

  @Test
  void sendsNothingSealedToTheWrongKey() {
    TestClient client = net.start(pinnedTo(new byte[32]));
    net.run(2_000);

    assertThat(client.inbox.reasons()).containsExactly(Reason.WRONG_KEY);
    assertThat(net.sent)
        .noneMatch(packet -> PacketFormat.isSealed(packet.bytes, packet.bytes.length));
  }

  @Test
  void resendsIdenticalHandshakeBytes() {
    net.blocked = packet -> packet.type() == PacketFormat.RESPONSE;
    net.start(ANONYMOUS);
    net.run(1_000);

    for (int type : new int[] {PacketFormat.INIT, PacketFormat.RESPONSE}) {
      List<SentPacket> copies = net.sent.stream().filter(packet -> packet.type() == type).toList();
      assertThat(copies).hasSizeGreaterThan(5);
      assertThat(copies).allSatisfy(copy -> assertThat(copy.bytes).isEqualTo(copies.get(0).bytes));
    }
  }

  @Test
  void keepsNoStateUntilACookieComesBackFromItsAddressInTime() {
    net.blocked = packet -> packet.type() == PacketFormat.INIT;
    TestClient client = net.start(ANONYMOUS);
    net.run(100);
    SentPacket request = net.lastSent();
    assertThat(request.type()).isEqualTo(PacketFormat.INIT);

    assertThat(net.inject(request.bytes, STRANGER))
        .extracting(SentPacket::type)
        .containsExactly(PacketFormat.COOKIE);
    net.run(20_000);
    net.inject(request.bytes, client.address);

    assertThat(net.server.sessionCount()).isZero();
    assertThat(net.drops.snapshot()).containsEntry("bad-cookie", 2L);
  }

  @Test
  void ignoresAReplayedHandshake() {
    net.join();
    for (SentPacket packet : List.copyOf(net.sent)) {
      net.inject(packet.bytes, packet.from);
    }
    assertThat(net.server.sessionCount()).isOne();
    assertThat(net.accepted).hasSize(1);
  }

  @Test
  void namesBothVersionsWhenTheyDiffer() {
    net.blocked = packet -> true;
    TestClient client = net.start(ANONYMOUS);
    net.run(5);
    byte[] hello = net.lastSent().bytes;
    hello[3] = 9;
    byte[] reply = net.inject(hello, client.address).get(0).bytes;
    assertThat(PacketFormat.version(reply)).isEqualTo(PacketFormat.PROTOCOL_VERSION);
    reply[3] = 9;
    client.endpoint.receive(reply, reply.length, VirtualNet.SERVER, net.nowNanos);

    assertThat(client.inbox.reasons()).containsExactly(Reason.MISMATCH);
    assertThat(client.inbox.ends.get(0).detail()).contains("version 9", "version 1");
  }

  @Test
  void findsTheAddressThatAnswers() {
    TestClient client = net.start(ANONYMOUS, List.of(STRANGER, VirtualNet.SERVER));
    assertThat(net.settle(client)).isLessThan(300);
    assertThat(client.state()).isEqualTo(CONNECTED);
  }

  @Test
  void timesOutWhenNobodyAnswers() {
    TestClient client = net.start(ANONYMOUS, List.of(STRANGER));
    assertThat(net.settle(client)).isBetween(10_000L, 10_300L);
    assertThat(client.inbox.reasons()).containsExactly(Reason.TIMED_OUT);
  }

  @Test
  void letsInAClientThatDiedAndReturnsFromTheSamePort() {
    TestClient dead = net.join();
    net.hosts.remove(dead.address);
    net.run(200);
    TestClient again = net.start(ANONYMOUS);
    again.moveTo(dead.address);

    assertThat(net.settle(again)).isLessThanOrEqualTo(155);
    net.accepted.get(0).send("for the dead");
    net.accepted.get(0).session().close(new Disconnect(Reason.REPLACED, ""), net.nowNanos);
    net.accepted.get(1).send("for the living");
    net.run(5_000);
    assertThat(again.inbox.texts).containsExactly("for the living");
    assertThat(again.state()).isEqualTo(CONNECTED);
  }

  private static ClientCredentials pinnedTo(byte[] key) {
    return new ClientCredentials(
        SessionSettings.CLIENT, Fingerprints.of(key), "open sesame".getBytes(UTF_8));
  }
}
