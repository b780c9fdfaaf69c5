package dev.netcode.udp.protocol;

import static dev.netcode.udp.protocol.TraversalFormat.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;

/** Checks a relay's rules and limits, one datagram at a time. */
class RelayEndpointTest {
  private static final long SECOND_NANOS = 1_000_000_000;
  private static final RelayLimits LIMITS =
      new RelayLimits(3, 2, 3, 2, 64_000, 160_000, 5 * SECOND_NANOS);
  private static final InetSocketAddress HOST = at(1, 1);
  private static final InetSocketAddress GUEST = at(2, 1);
  private static final InetSocketAddress STRANGER = at(3, 1);

  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  private record Sent(byte[] bytes, InetSocketAddress to) {}

  private final List<Sent> sent = new ArrayList<>();
  private final RelayEndpoint relay =
      new RelayEndpoint(
          LIMITS,
          (bytes, length, to) -> sent.add(new Sent(Arrays.copyOf(bytes, length), to)),
          new Drops(),
          new Random(1),
          0);
  private long nowNanos;

  @Test
  void anUnprovedAddressGetsNoStateAndNoMoreThanItSent() {
    register(1, HOST);
    for (int type = 0; type < 256; type++) {
      for (int length = 0; length < 50; length++) {
        byte[] datagram = Arrays.copyOf(request(type, 7, 0).putLong(room(1)).array(), length);
        List<Sent> replies = give(datagram, STRANGER);
        assertThat(replies).allMatch(reply -> reply.to.equals(STRANGER));
        assertThat(replies.stream().mapToInt(reply -> reply.bytes.length).sum())
            .isLessThanOrEqualTo(length);
      }
    }
    assertThat(relay.hosts()).isOne();
    assertThat(relay.guests()).isZero();
  }

  @Test
  void aCookieProvesOnlyItsOwnAddressAndExpires() {
    register(1, HOST);
    long cookie = body(give(request(JOIN, 7, 0).array(), GUEST).get(0).bytes).getLong();
    byte[] join = request(JOIN, 7, cookie).putLong(room(1)).array();
    assertThat(types(give(join, STRANGER))).containsExactly(COOKIE);
    assertThat(types(give(join, at(2, 2)))).containsExactly(COOKIE);
    assertThat(types(give(join, GUEST))).containsExactly(INTRODUCE, JOINED);
    nowNanos += 20 * SECOND_NANOS;
    assertThat(types(give(join, GUEST))).containsExactly(COOKIE);
  }

  @Test
  void itForwardsOnlyBetweenTheEndsOfALink() {
    register(1, HOST);
    register(2, STRANGER);
    join(1, 7, GUEST);
    byte[] datagram = forward(7, 100);
    assertThat(give(datagram, GUEST)).extracting(Sent::to).containsExactly(HOST);
    assertThat(sent.get(0).bytes).isEqualTo(datagram);
    assertThat(give(datagram, HOST)).extracting(Sent::to).containsExactly(GUEST);
    assertThat(give(datagram, STRANGER)).isEmpty();
    assertThat(give(datagram, at(2, 2))).isEmpty();
    assertThat(give(forward(8, 100), GUEST)).isEmpty();
    assertThat(give(forward(7, 1201), GUEST)).isEmpty();
    assertThat(join(2, 7, STRANGER)).isEqualTo(REFUSED);

    join(1, 7, at(2, 2));
    assertThat(give(datagram, GUEST)).isEmpty();
    assertThat(give(datagram, HOST)).extracting(Sent::to).containsExactly(at(2, 2));
  }

  @Test
  void hostsAreLimitedForEachAddressAndInAll() {
    assertThat(List.of(register(1, at(1, 1)), register(2, at(1, 2)), register(3, at(1, 3))))
        .containsExactly(REGISTERED, REGISTERED, REFUSED);
    assertThat(List.of(register(3, at(2, 1)), register(4, at(3, 1))))
        .containsExactly(REGISTERED, REFUSED);
    assertThat(register(3, at(1, 3))).as("a move to a full address").isEqualTo(REFUSED);
    assertThat(register(1, at(3, 1))).isEqualTo(REGISTERED);
    assertThat(register(3, at(1, 3))).as("after one has moved away").isEqualTo(REGISTERED);
  }

  @Test
  void guestsAreLimitedForEachAddressAndEachHost() {
    register(1, HOST);
    register(2, HOST);
    assertThat(List.of(join(1, 1, at(2, 1)), join(1, 2, at(2, 2)), join(2, 3, at(2, 3))))
        .containsExactly(JOINED, JOINED, REFUSED);
    assertThat(List.of(join(1, 4, at(3, 1)), join(1, 5, at(4, 1)), join(2, 5, at(4, 1))))
        .containsExactly(JOINED, REFUSED, JOINED);
  }

  @Test
  void ratesAreLimitedForEachGuestAndInAll() {
    register(1, HOST);
    join(1, 7, GUEST);
    join(1, 8, STRANGER);
    long one = 0;
    long all = 0;
    // Each flood lasts two seconds, and a bucket adds a quarter of a second to that.
    for (int millis = 0; millis < 2000; millis++, nowNanos += 1_000_000) {
      one += 1000L * give(forward(7, 1000), GUEST).size();
    }
    nowNanos += SECOND_NANOS;
    for (int millis = 0; millis < 2000; millis++, nowNanos += 1_000_000) {
      all += 1000L * (give(forward(7, 1000), GUEST).size() + give(forward(7, 1000), HOST).size());
      all +=
          1000L * (give(forward(8, 1000), STRANGER).size() + give(forward(8, 1000), HOST).size());
    }
    assertThat(one).isBetween(2 * 64_000L, 9 * 64_000L / 4);
    assertThat(all).isBetween(2 * 160_000L, 9 * 160_000L / 4);
  }

  @Test
  void introductionsAreLimited() {
    register(1, HOST);
    long introduced = 0;
    for (int i = 0; i < 100; i++) {
      introduced += join(1, 7, GUEST) == JOINED ? 1 : 0;
    }
    assertThat(introduced).isEqualTo(20);
  }

  @Test
  void silentEndsAreForgottenAndFreeTheirPlaces() {
    for (int round = 0; round < 4; round++) {
      assertThat(List.of(register(round, HOST), join(round, round, GUEST)))
          .containsExactly(REGISTERED, JOINED);
      pass(5);
      assertThat(relay.guests()).isOne();
      register(round, HOST);
      pass(1);
      assertThat(List.of(relay.hosts(), relay.guests())).containsExactly(1, 0);
      join(round, round, GUEST);
      pass(5);
      assertThat(List.of(relay.hosts(), relay.guests())).containsExactly(0, 0);
      assertThat(give(forward(round, 50), GUEST)).isEmpty();
    }
  }

  @Test
  void anotherVersionIsToldSo() {
    byte[] request = control(JOIN, 7).put((byte) (VERSION + 1)).array();
    assertThat(body(give(request, GUEST).get(0).bytes).get()).isEqualTo((byte) OTHER_VERSION);
  }

  private void pass(int seconds) {
    nowNanos += seconds * SECOND_NANOS;
    relay.advance(nowNanos);
  }

  private int register(int room, InetSocketAddress from) {
    return prove(cookie -> request(REGISTER, room, cookie).put(secret(room)), from);
  }

  private int join(int room, long link, InetSocketAddress from) {
    return prove(cookie -> request(JOIN, link, cookie).putLong(room(room)), from);
  }

  /** Fetches a cookie, asks with it, and returns the type of the answer, or 0 for none. */
  private int prove(LongFunction<ByteBuffer> request, InetSocketAddress from) {
    long cookie = body(give(request.apply(0).array(), from).get(0).bytes).getLong();
    List<Integer> types = types(give(request.apply(cookie).array(), from));
    return types.isEmpty() ? 0 : types.get(types.size() - 1);
  }

  private List<Sent> give(byte[] datagram, InetSocketAddress from) {
    sent.clear();
    relay.receive(datagram, datagram.length, from, nowNanos);
    return List.copyOf(sent);
  }

  private static List<Integer> types(List<Sent> datagrams) {
    return datagrams.stream().map(datagram -> (int) datagram.bytes[0]).toList();
  }

  private static byte[] forward(long link, int length) {
    return Arrays.copyOf(control(FORWARD, link).putLong(42).array(), length);
  }

  private static byte[] secret(int room) {
    return ByteBuffer.allocate(ROOM_SECRET_BYTES).putInt(room).array();
  }

  private static long room(int room) {
    return roomOf(secret(room));
  }

  private static InetSocketAddress at(int machine, int port) {
    return HomeNetwork.address("203.0.113." + machine, port);
  }
}
