package dev.netcode.udp.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.udp.protocol.DiscoveryClient.Found;
import io.netty.util.NetUtil;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Runs both sides of LAN discovery in virtual time, without sockets. */
class DiscoveryTest {
  private static final long GAME = DiscoveryFormat.gameId("game");
  private static final long TOKEN = 7;
  private static final byte[] QUERY = DiscoveryFormat.query(GAME, TOKEN);

  private final Random random = new Random(1);
  private final List<Node> nodes = new ArrayList<>();
  private final List<Sent> inFlight = new ArrayList<>();
  private List<Found> listed = List.of();
  private double loss;
  private long nowNanos = Long.MAX_VALUE - 1_000_000_000L;

  @Test
  void hostsComeAndGoWithinTwoSecondsOnALossyNetwork() {
    loss = 0.05;
    client("10.0.0.1");
    host("game", "stays", "10.0.0.2");
    host("another game", "hidden", "10.0.0.3");
    run(2000);
    for (int round = 0; round < 50; round++) {
      run(random.nextInt(500));
      Node second = host("game", "same machine", "10.0.0.2");
      run(2000);
      assertThat(names()).containsExactly("stays", "same machine");
      nodes.remove(second);
      run(2000);
      assertThat(names()).containsExactly("stays");
    }
  }

  @Test
  void interfacesMayComeAndGoAndAHostOnTwoIsListedOnce() {
    Node client = client("10.0.0.1");
    host("game", "both", "10.0.0.2", "10.0.1.2");
    host("game", "second", "10.0.1.3");
    run(2000);
    assertThat(names()).containsExactly("both");

    client.subnets.add(subnet("10.0.1.1"));
    run(2000);
    assertThat(names()).containsExactly("both", "second");
    assertThat(listed.get(0).address()).isEqualTo(ip("10.0.0.2"));

    client.subnets.remove(0);
    run(2000);
    assertThat(names()).containsExactly("both", "second");
    assertThat(listed.get(0).address()).isEqualTo(ip("10.0.1.2"));
  }

  @Test
  void onlyOneMachineOnTheHostsSubnetGetsAReply() {
    Node host = host("game", "host", "10.0.0.2");
    run(50);
    for (String source : List.of("10.0.1.1", "203.0.113.1", "10.0.0.255", "10.0.0.0", "::1")) {
      var from = new InetSocketAddress(NetUtil.createInetAddressFromIpAddressString(source), 9);
      host.endpoint.receive(QUERY, QUERY.length, from, nowNanos);
    }
    assertThat(inFlight).isEmpty();
    host.receive(QUERY, "10.0.0.254");
    assertThat(inFlight).hasSize(1);
  }

  @Test
  void repliesAreLimitedForEachAddressAndInAll() {
    Node host = host("game", "host", "10.0.0.2");
    run(50);
    for (int address = 1; address < 100; address++) {
      for (int i = 0; i < 100; i++) {
        host.receive(QUERY, "10.0.0." + address);
      }
      assertThat(inFlight).hasSize(Math.min(500, 30 * address));
    }
    run(1000);
    host.receive(QUERY, "10.0.0.1");
    assertThat(inFlight).hasSize(1);
  }

  @Test
  void theLargestReplyIsNoLargerThanAQuery() {
    String text = "x".repeat(253);
    assertThat(DiscoveryFormat.reply(QUERY, new Announcement(1, 1, 1, text, text, text)))
        .hasSameSizeAs(QUERY);
  }

  @Test
  void theListIsBoundedAndTakesOnlyLocalRepliesToItsOwnQuery() {
    Node client = client("10.0.0.1");
    run(50);
    client.receive(DiscoveryFormat.reply(QUERY, named("far")), "10.0.1.2");
    client.receive(DiscoveryFormat.reply(DiscoveryFormat.query(GAME, 8), named("x")), "10.0.0.2");
    run(50);
    assertThat(listed).isEmpty();
    for (int address = 1; address < 10; address++) {
      for (int i = 0; i < 100; i++) {
        client.receive(DiscoveryFormat.reply(QUERY, named("x")), "10.0.0." + address);
      }
      run(50);
      assertThat(listed).hasSize(Math.min(64, 16 * address));
    }
  }

  @Test
  void aNameStaysOneShortLineOfText() {
    int[] unwanted = {0, '\n', 0x1b, 0x85, 0x61c, 0x200f, 0x2028, 0x202e, 0x2066, 0xd800};
    assertThat(named(" Zoë" + new String(unwanted, 0, unwanted.length) + " 名").name())
        .isEqualTo("Zoë 名");
    assertThat(named("a" + "😀".repeat(40)).name()).isEqualTo("a" + "😀".repeat(15));
  }

  @Test
  void fuzzedDatagramsNeitherThrowNorAmplifyNorListControlCharacters() {
    Node host = host("game", "host", "10.0.0.2");
    int replies = 0;
    int read = 0;
    for (int i = 0; i < 20_000; i++) {
      run(50);
      byte[] query = mutated(QUERY);
      host.receive(query, "10.0.0.1");
      for (Sent reply : inFlight) {
        assertThat(reply.bytes.length).isLessThanOrEqualTo(query.length);
        replies++;
      }
      byte[] reply = mutated(DiscoveryFormat.reply(QUERY, named("a name of some length")));
      Announcement said = DiscoveryFormat.readReply(reply, reply.length, GAME, TOKEN);
      if (said != null) {
        assertThat(said.name() + said.version()).doesNotContainPattern("\\p{Cc}");
        read++;
      }
    }
    assertThat(List.of(replies, read)).allMatch(count -> count > 1000 && count < 19_000);
  }

  private byte[] mutated(byte[] valid) {
    byte[] bytes = Arrays.copyOf(valid, random.nextBoolean() ? valid.length : random.nextInt(500));
    for (int i = random.nextInt(5); i > 0 && bytes.length > 0; i--) {
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    }
    return bytes;
  }

  private Announcement named(String name) {
    return new Announcement(random.nextLong(), 7777, 2, name, "1.0", "invite");
  }

  private List<String> names() {
    return listed.stream().map(found -> found.announcement().name()).toList();
  }

  private Node host(String game, String name, String... addresses) {
    Node node = new Node(DiscoveryFormat.PORT, addresses);
    Announcement announcement = named(name);
    node.endpoint = new DiscoveryHost(game, () -> announcement, node, nowNanos);
    return node;
  }

  private Node client(String address) {
    Node node = new Node(50_000, address);
    node.endpoint =
        new DiscoveryClient(
            "game", TOKEN, DiscoveryFormat.PORT, node, found -> listed = found, nowNanos);
    return node;
  }

  /** Each datagram takes one tick to arrive. */
  private void run(int millis) {
    for (int tick = 0; tick < millis / DiscoveryEndpoint.TICK_MILLIS; tick++) {
      nowNanos += DiscoveryEndpoint.TICK_MILLIS * 1_000_000L;
      List<Sent> arriving = List.copyOf(inFlight);
      inFlight.clear();
      for (Node node : nodes) {
        for (Sent sent : arriving) {
          if (node.isAt(sent.to) && random.nextDouble() >= loss) {
            node.endpoint.receive(sent.bytes, sent.bytes.length, sent.from, nowNanos);
          }
        }
        node.endpoint.tick(List.copyOf(node.subnets), nowNanos);
      }
    }
  }

  private static Inet4Address ip(String text) {
    return (Inet4Address) NetUtil.createInetAddressFromIpAddressString(text);
  }

  private static Subnet subnet(String own) {
    return new Subnet(ip(own), 24);
  }

  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  private record Sent(byte[] bytes, InetSocketAddress from, InetSocketAddress to) {}

  private final class Node implements DatagramSink {
    final List<Subnet> subnets = new ArrayList<>();
    final int port;
    DiscoveryEndpoint endpoint;

    Node(int port, String... addresses) {
      this.port = port;
      Arrays.stream(addresses).forEach(address -> subnets.add(subnet(address)));
      nodes.add(this);
    }

    boolean isAt(InetSocketAddress to) {
      return to.getPort() == port
          && subnets.stream()
              .anyMatch(each -> List.of(each.own(), each.broadcast()).contains(to.getAddress()));
    }

    void receive(byte[] datagram, String from) {
      endpoint.receive(datagram, datagram.length, new InetSocketAddress(ip(from), 9), nowNanos);
    }

    @Override
    public void send(byte[] datagram, int length, InetSocketAddress to) {
      Subnet route =
          subnets.stream()
              .filter(
                  each ->
                      each.broadcast().equals(to.getAddress()) || Subnet.anyHas(List.of(each), to))
              .findFirst()
              .orElse(subnets.get(0));
      var from = new InetSocketAddress(route.own(), port);
      inFlight.add(new Sent(Arrays.copyOf(datagram, length), from, to));
    }
  }
}
