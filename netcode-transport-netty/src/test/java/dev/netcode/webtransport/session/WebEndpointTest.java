package dev.netcode.webtransport.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.session.CloseFormat;
import dev.netcode.session.Session;
import dev.netcode.session.WebFormat;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.QueuedReceiver;
import dev.netcode.udp.io.ServerProtocol;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.ServerLimits;
import dev.netcode.udp.protocol.ServerQuota;
import dev.netcode.udp.protocol.SessionSettings;
import dev.netcode.udp.protocol.Shard;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The server's rules, on links that are only lists. */
class WebEndpointTest implements ServerProtocol.Arrivals {
  private static final byte[] JOIN = WebFormat.join(new byte[0]);
  private static final byte[] DATA = {Session.DATA, 'a'};
  private static final byte[] LEAVE = {Session.CLOSE, 1};

  private final Drops drops = new Drops();
  private final List<QueuedReceiver> accepted = new ArrayList<>();
  private final WebEndpoint endpoint =
      new WebEndpoint(
          SessionSettings.SERVER,
          Origins.LOOPBACK,
          Shard.split(1, new ServerLimits(3, 2, 400, 20), new SecureRandom(), 0).get(0).quota,
          this,
          drops,
          0);

  @Test
  void aJoinIsAcceptedOnceAndAnsweredInTheDocumentedBytes() {
    Link link = new Link(1).say(new byte[] {1, 1}).say(new byte[] {1, 1});

    assertThat(accepted).hasSize(1);
    assertThat(link.sent)
        .extracting(HexFormat.of()::formatHex)
        .hasSize(2)
        .allMatch(hex -> hex.matches("03\\p{XDigit}{32}0000271000004e20"));
  }

  @Test
  void theLimitsOnConnectionsHoldUntilOneLeaves() {
    Link first = new Link(1).say(JOIN);
    new Link(1).say(JOIN);
    assertThat(new Link(1).say(JOIN).refusal())
        .hasToString("FULL: One address may hold 2 connections");
    new Link(2).say(JOIN);
    assertThat(new Link(3).say(JOIN).refusal().detail()).contains("limit of 3");

    first.say(LEAVE);
    new Link(1).say(JOIN);
    assertThat(accepted).hasSize(4);
    assertThat(accepted.get(0).reasons()).containsExactly(Reason.LEFT);
  }

  @Test
  void anotherVersionOrOriginIsToldWhy() {
    assertThat(new Link(1).say(new byte[] {WebFormat.JOIN, 2}).refusal().reason())
        .isEqualTo(Reason.MISMATCH);
    Link foreign = new Link(1);
    foreign.origin = "https://other.example";
    assertThat(foreign.say(JOIN).refusal().toString())
        .contains("REFUSED", "\"https://other.example\"", "origins(...)");
    assertThat(accepted).isEmpty();
  }

  @Test
  void aRefusedOriginIsQuotedShortAndPrintable() {
    Link foreign = new Link(1);
    foreign.origin = "https://\u202e\n" + "x".repeat(1_000);
    assertThat(foreign.say(JOIN).refusal().detail())
        .contains("\"https://??" + "x".repeat(90) + "...\"")
        .endsWith("must name it");
  }

  @Test
  void onlyItsTokenMovesASessionToAnotherLink() {
    Link old = new Link(1).say(JOIN);
    byte[] resume = WebFormat.packet(WebFormat.RESUME, WebFormat.token(old.sent.get(0)));
    byte[] guess = resume.clone();
    guess[WebFormat.TOKEN_BYTES] ^= 1;
    assertThat(new Link(2).say(guess).say(DATA).refusal().reason()).isEqualTo(Reason.TIMED_OUT);
    assertThat(old.closed).isFalse();

    new Link(2).say(resume).say(DATA);
    old.say(DATA);
    old.say(LEAVE);
    assertThat(old.closed).isTrue();
    assertThat(accepted.get(0).texts).containsExactly("a");
    assertThat(accepted.get(0).ends).isEmpty();
  }

  @Test
  void theRateIsLimitedAcrossLinks() {
    Link link = new Link(1).say(JOIN);
    IntStream.range(0, 2_100).forEach(each -> link.say(DATA));
    new Link(1)
        .say(WebFormat.packet(WebFormat.RESUME, WebFormat.token(link.sent.get(0))))
        .say(DATA);

    assertThat(accepted.get(0).texts).hasSize(1_999);
    assertThat(drops.snapshot()).isEqualTo(Map.of("rate-limit", 102L));
  }

  @Test
  void linksThatNeverJoinAreBoundedInNumberAndAge() {
    Link joined = new Link(1).say(JOIN);
    List<Link> idle =
        IntStream.rangeClosed(0, ServerQuota.MAX_HALF_OPEN).mapToObj(each -> new Link(2)).toList();
    assertThat(idle).filteredOn(link -> link.closed).containsExactly(idle.get(0));

    endpoint.advance(ServerQuota.HALF_OPEN_NANOS);
    assertThat(idle).allMatch(link -> link.closed);
    assertThat(joined.closed).isFalse();
  }

  @Test
  void malformedPacketsAreCountedAndChangeNothing() {
    Link link = new Link(1).say(JOIN);
    link.say(new byte[0])
        .say(new byte[] {Session.CLOSE})
        .say(new byte[] {99})
        .say(link.sent.get(0));
    link.say(WebFormat.join(new byte[WebFormat.MAX_CREDENTIAL_BYTES + 1]));
    link.say(Arrays.copyOf(DATA, WebFormat.MAX_PACKET_BYTES + 1)).say(DATA);

    assertThat(drops.snapshot()).isEqualTo(Map.of("malformed", 5L, "oversize", 1L));
    assertThat(accepted.get(0).texts).containsExactly("a");
  }

  @Test
  void randomPacketsLeaveNothingBehind() {
    Random random = new Random(1);
    for (int round = 0; round < 2_000; round++) {
      Link link = new Link(1);
      for (int count = 0; count < 10; count++) {
        byte[] packet = new byte[1 + random.nextInt(27)];
        random.nextBytes(packet);
        packet[0] = (byte) random.nextInt(16);
        link.say(count == round % 20 ? JOIN : packet);
      }
      link.say(LEAVE);
      endpoint.advance(0);
    }
    assertThat(accepted).hasSizeGreaterThan(900).allMatch(each -> each.ends.size() == 1);
    assertThat(endpoint.connections()).isZero();
  }

  @Override
  public boolean hasRoom() {
    return true;
  }

  @Override
  public Receiver accept(
      Session session, byte[] credential, Object source, Supplier<String> address) {
    accepted.add(new QueuedReceiver());
    return accepted.get(accepted.size() - 1);
  }

  private final class Link implements WebLink {
    final List<byte[]> sent = new ArrayList<>();
    final int host;
    String origin = "http://localhost";
    boolean closed;

    Link(int host) {
      this.host = host;
      endpoint.opened(this, 0);
    }

    Link say(byte[] packet) {
      endpoint.receive(this, packet, packet.length, 0);
      return this;
    }

    Disconnect refusal() {
      byte[] packet = sent.get(0);
      assertThat(WebFormat.type(packet)).isEqualTo(Session.CLOSE);
      return CloseFormat.decode(packet, 1, packet.length - 1);
    }

    @Override
    public InetSocketAddress peer() {
      return new InetSocketAddress(
          NetUtil.createInetAddressFromIpAddressString("192.0.2." + host), 1);
    }

    @Override
    public String origin() {
      return origin;
    }

    @Override
    public void send(byte[] packet, int length) {
      sent.add(Arrays.copyOf(packet, length));
    }

    @Override
    public void close() {
      closed = true;
    }
  }
}
