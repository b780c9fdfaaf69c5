package dev.netcode.udp.protocol;

import static dev.netcode.transport.ConnectionState.CLOSED;
import static dev.netcode.transport.ConnectionState.CONNECTED;
import static dev.netcode.transport.ConnectionState.RECONNECTING;
import static dev.netcode.udp.protocol.VirtualNet.address;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.udp.protocol.VirtualNet.AcceptedSession;
import dev.netcode.udp.protocol.VirtualNet.SentPacket;
import dev.netcode.udp.protocol.VirtualNet.TestClient;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UdpSessionTest {
  private static final InetSocketAddress ELSEWHERE = address("203.0.113.1", 1);

  private final VirtualNet net = new VirtualNet(1);
  private final TestClient client = net.join();
  private final AcceptedSession peer = net.accepted.get(0);

  @Test
  void staysConnectedThroughAMinuteWithoutGameTraffic() {
    net.loss = 0.3;
    long millis =
        net.runUntil(() -> client.state() != CONNECTED || peer.session().state() != CONNECTED);
    assertThat(millis).isGreaterThan(60_000);
  }

  @Test
  void busySessionsShareOneTimerHoweverTheyJoined() {
    for (int joined = 0; joined < 20; joined++) {
      net.join();
      net.run(15);
    }
    Set<Long> wakeTimes = new HashSet<>();
    net.beforeDeliveries =
        () -> {
          net.accepted.forEach(each -> each.send("a snapshot"));
          wakeTimes.add(net.server.wakeNanos());
        };
    net.run(10_000);
    wakeTimes.clear();
    net.run(2_000);
    assertThat(wakeTimes).hasSizeBetween(4, 5);
  }

  @Test
  void keepsAlivePeersWithAShorterTimeout() {
    var hasty = new SessionSettings(Duration.ofMillis(300), Duration.ZERO, 1000);
    TestClient other = net.start(new ClientCredentials(hasty, null, new byte[0]));
    net.run(5_000);
    assertThat(other.state()).isEqualTo(CONNECTED);
  }

  @Test
  void deliversEachDatagramOnceUnderDuplicationAndReordering() {
    net.duplication = 0.5;
    net.jitterMillis = 200;
    List<String> texts = IntStream.range(0, 300).mapToObj(Integer::toString).toList();
    texts.forEach(client::send);
    texts.forEach(peer::send);
    net.run(300);

    assertThat(peer.inbox().texts).containsExactlyInAnyOrderElementsOf(texts).isNotEqualTo(texts);
    assertThat(client.inbox.texts).containsExactlyInAnyOrderElementsOf(texts);
  }

  @Test
  void aForgeryChangesNothing() {
    client.send("the real one");
    byte[] real = net.lastSent().bytes;
    for (int bit = 0; bit < real.length * 8; bit++) {
      byte[] forged = real.clone();
      forged[bit / 8] ^= (byte) (1 << bit % 8);
      assertThat(net.inject(forged, ELSEWHERE)).isEmpty();
    }
    net.run(50);
    assertThat(peer.inbox().texts).containsExactly("the real one");
    assertThat(peer.session().peer()).isEqualTo(client.address);
  }

  @Test
  void spendsLittleOnAStrangersForgeriesWhileBehind() {
    net.server.setBehind(true);
    client.send("the real one");
    byte[] real = net.lastSent().bytes;
    byte[] forged = real.clone();
    forged[PacketFormat.HEADER_BYTES] ^= 1;
    IntStream.range(0, 10).forEach(i -> net.inject(forged, ELSEWHERE));
    net.inject(real, client.address);

    assertThat(net.drops.snapshot()).containsEntry("forged", 1L).containsEntry("rate-limit", 9L);
    assertThat(peer.inbox().texts).containsExactly("the real one");
  }

  @Test
  void followsAClientToANewAddressWithDatagramsInFlight() {
    IntStream.range(0, 10).forEach(i -> client.send("message " + i));
    client.moveTo(ELSEWHERE);
    client.send("from the new address");
    net.run(80);
    peer.send("snapshot");
    net.run(30);

    assertThat(peer.inbox().texts).hasSize(11).doesNotHaveDuplicates();
    assertThat(client.inbox.texts).containsExactly("snapshot");
    assertThat(net.accepted).hasSize(1);
  }

  @Test
  void followsAClientThatSendsOnlyTinyDatagrams() {
    client.moveTo(ELSEWHERE);
    for (int i = 0; i < 100; i++) {
      client.send("x");
      net.run(15);
    }
    assertThat(peer.session().peer()).isEqualTo(ELSEWHERE);
  }

  @Test
  void aCopyFromAnotherAddressDrawsOneSmallChallengeAndMovesNothing() {
    client.send("12345678");
    SentPacket original = net.lastSent();
    List<SentPacket> replies = net.inject(original.bytes, ELSEWHERE);
    assertThat(replies).extracting(SentPacket::type).containsExactly(PacketFormat.CHALLENGE);
    assertThat(replies.get(0).bytes).hasSizeLessThanOrEqualTo(original.bytes.length);

    // Even an answer proves nothing about an address that the challenge did not go to.
    byte[] challenge = replies.get(0).bytes;
    client.endpoint.receive(challenge, challenge.length, VirtualNet.SERVER, net.nowNanos);
    net.inject(net.lastSent().bytes, address("203.0.113.2", 1));
    peer.send("snapshot");
    net.run(1_000);

    assertThat(client.inbox.texts).containsExactly("snapshot");
    assertThat(net.sent).filteredOn(packet -> packet.to.getPort() == 1).hasSize(1);
  }

  @Test
  void resumesTheSameSessionFromANewAddressWithinTheGrace() {
    net.blocked = packet -> true;
    net.run(9_900);
    assertThat(List.of(client.state(), peer.session().state())).containsOnly(CONNECTED);
    net.run(18_000);
    assertThat(List.of(client.state(), peer.session().state())).containsOnly(RECONNECTING);
    peer.send("lost");

    net.blocked = packet -> false;
    client.moveTo(ELSEWHERE);
    assertThat(net.runUntil(() -> peer.session().peer().equals(ELSEWHERE))).isLessThan(700);
    assertThat(List.of(client.state(), peer.session().state())).containsOnly(CONNECTED);
    peer.send("welcome back");
    net.run(40_000);
    assertThat(client.inbox.texts).containsExactly("welcome back");
    assertThat(net.accepted).hasSize(1);
    assertThat(peer.inbox().ends).isEmpty();
  }

  @Test
  void timesOutOnceWhenTheGraceEndsAndLeavesOthersAlone() {
    net.hosts.remove(client.address);
    long startNanos = net.nowNanos;
    TestClient other = net.join();
    net.runUntil(() -> !peer.inbox().ends.isEmpty());
    assertThat((net.nowNanos - startNanos) / 1_000_000).isBetween(29_900L, 30_600L);
    net.run(10_000);

    assertThat(peer.inbox().reasons()).containsExactly(Reason.TIMED_OUT);
    assertThat(other.state()).isEqualTo(CONNECTED);
    assertThat(net.server.sessionCount()).isOne();
  }

  @Test
  void givesUpQuietlyOnAServerThatVanished() {
    net.hosts.remove(VirtualNet.SERVER);
    net.run(100_000);
    assertThat(client.inbox.reasons()).containsExactly(Reason.TIMED_OUT);
    assertThat(net.sent).hasSizeLessThan(100);
  }

  @ParameterizedTest
  @EnumSource
  void carriesEveryReasonWithTheLongestDetail(Reason reason) {
    Disconnect why = new Disconnect(reason, "€".repeat(Disconnect.MAX_DETAIL_LENGTH));
    peer.session().close(why, net.nowNanos);
    net.run(60);

    assertThat(client.inbox.ends).containsExactly(why);
    assertThat(peer.inbox().ends).isEmpty();
    assertThat(net.server.isIdle()).isTrue();
  }

  @Test
  void closesBeforePacketNumbersRunOut() {
    peer.session().nextNumber = UdpSession.LAST_DATA_NUMBER - 1;
    peer.send("last");
    peer.send("one too many");
    net.run(600);

    assertThat(client.inbox.texts).containsExactly("last");
    assertThat(client.inbox.reasons()).containsExactly(Reason.LIMIT_EXCEEDED);
    assertThat(peer.session().state()).isEqualTo(CLOSED);
  }
}
