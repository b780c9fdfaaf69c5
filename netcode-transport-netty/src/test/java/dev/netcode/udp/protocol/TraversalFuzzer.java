package dev.netcode.udp.protocol;

import static dev.netcode.udp.protocol.FuzzScript.check;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.netcode.udp.Invite;
import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.noise.NxHandshake;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.zip.CRC32;

/**
 * A Jazzer target for a relay, a host, a guest and the text of an invite. The script carries the
 * datagrams between the three, and may damage them, repeat them, and change their senders.
 */
public final class TraversalFuzzer {
  private static final DhKey HOST_KEY = DhKey.generate(new Random(1));
  private static final DhKey GUEST_KEY = DhKey.generate(new Random(2));
  private static final InetSocketAddress RELAY = HomeNetwork.address("198.51.100.1", 1);
  private static final InetSocketAddress HOST = HomeNetwork.address("203.0.113.1", 1);
  private static final InetSocketAddress GUEST = HomeNetwork.address("2001:db8::1", 1);
  private static final List<InetSocketAddress> SENDERS =
      List.of(
          RELAY,
          HOST,
          GUEST,
          HomeNetwork.address("100::1", 1),
          HomeNetwork.address("203.0.113.2", 1));
  private static final RelayLimits LIMITS =
      new RelayLimits(2, 1, 2, 1, 16_000, 16_000, 5_000_000_000L);

  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  private record Datagram(byte[] bytes, InetSocketAddress from, InetSocketAddress to) {}

  private final Drops drops = new Drops();
  private final FuzzScript script;
  private final RelayEndpoint relay;
  private final Map<InetSocketAddress, Endpoint> endpoints = new LinkedHashMap<>();
  private final List<Datagram> sent = new ArrayList<>();
  private final Map<Long, InetSocketAddress> cookies = new HashMap<>();
  private final Set<InetSocketAddress> proved = new HashSet<>();
  private int carried;
  private long nowNanos;

  TraversalFuzzer(byte[] input) {
    script = new FuzzScript(input);
    Random random = new Random(3);
    relay = new RelayEndpoint(LIMITS, socket(RELAY), drops, random, 0);
    var host = new HostTraversal(HOST_KEY, RELAY, socket(HOST), random, 0);
    InviteContent invite = host.invite(List.of());
    endpoints.put(RELAY, relay);
    endpoints.put(
        HOST,
        new ServerEndpoint(
            new NxHandshake(HOST_KEY),
            SessionSettings.SERVER,
            ServerLimits.DEFAULT,
            (session, credential) -> FuzzScript.strictReceiver(),
            host,
            drops,
            random,
            0));
    endpoints.put(
        GUEST,
        new ClientEndpoint(
            new NxHandshake(GUEST_KEY),
            ClientCredentials.invited(SessionSettings.CLIENT, invite, new byte[0]),
            invite.destinations(),
            FuzzScript.strictReceiver(),
            new GuestTraversal(invite, socket(GUEST), random, 0),
            drops,
            random,
            0));
    pause(0);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    new TraversalFuzzer(input).run();
  }

  Drops run() {
    while (script.hasMore()) {
      Datagram old = sent.get(sent.size() - 1 - script.nextByte() % sent.size());
      switch (script.nextByte() & 15) {
        case 0 -> deliver(script.body(), anyone(), old.to);
        case 1, 2 -> deliver(script.tampered(old.bytes), old.from, old.to);
        case 3 -> deliver(old.bytes, anyone(), anyone());
        case 4 -> deliver(withNewBody(old.bytes), old.from, old.to);
        case 5 -> pause(script.pauseNanos() / 8);
        case 6, 7 -> pause(Endpoint.RETRY_NANOS);
        case 8 -> parse(script.body());
        default -> {
          for (int end = sent.size(); carried < end; carried++) {
            Datagram next = sent.get(carried);
            deliver(next.bytes, next.from, next.to);
          }
        }
      }
    }
    return drops;
  }

  /** Keeps a datagram's nonce, so that any type and body get past the check of it. */
  private byte[] withNewBody(byte[] datagram) {
    int type = TraversalFormat.REGISTER + script.nextByte() % 12;
    byte[] body =
        type == TraversalFormat.FORWARD
            ? script.body()
            : script.bytes(TraversalFormat.CONTROL_BYTES - TraversalFormat.HEADER_BYTES);
    return ByteBuffer.allocate(TraversalFormat.HEADER_BYTES + body.length)
        .put((byte) type)
        .putLong(TraversalFormat.nonce(datagram))
        .put(body)
        .array();
  }

  private void deliver(byte[] bytes, InetSocketAddress from, InetSocketAddress to) {
    Endpoint endpoint = endpoints.get(to);
    if (endpoint == null) {
      return;
    }
    int before = sent.size();
    endpoint.receive(bytes, bytes.length, from, nowNanos);
    if (endpoint != relay) {
      return;
    }
    if (bytes.length == TraversalFormat.CONTROL_BYTES
        && from.equals(cookies.get(PacketFormat.longAt(bytes, TraversalFormat.HEADER_BYTES + 1)))) {
      proved.add(from);
    }
    List<Datagram> replies = sent.subList(before, sent.size());
    check(proved.contains(from) || replies.size() <= 1, "An unproved sender causes one reply");
    for (Datagram reply : replies) {
      int type = reply.bytes[0];
      check(reply.bytes.length <= bytes.length, "No reply is larger than its request");
      if (type == TraversalFormat.COOKIE || type == TraversalFormat.REFUSED) {
        check(reply.to.equals(from), "A cookie or a refusal goes to the sender");
      } else {
        check(proved.contains(from) && proved.contains(reply.to), "Both ends are proved");
      }
      if (type == TraversalFormat.COOKIE) {
        cookies.put(TraversalFormat.body(reply.bytes).getLong(), from);
      }
    }
    check(relay.hosts() <= 2 && relay.guests() <= 4, "The relay keeps its limits");
  }

  /** Reads bytes as text, and then as the content of an invite whose checksum is right. */
  private static void parse(byte[] bytes) {
    ByteBuffer content = ByteBuffer.allocate(bytes.length + 5).put((byte) 1).put(bytes);
    CRC32 sum = new CRC32();
    sum.update(content.array(), 0, content.position());
    String digits = new BigInteger(content.putInt((int) sum.getValue()).array()).toString(36);
    for (String text : List.of(new String(bytes, ISO_8859_1), "join1-" + digits)) {
      Invite invite;
      try {
        invite = Invite.parse(text);
      } catch (IllegalArgumentException refused) {
        check(refused.getMessage().contains("invite"), "A refusal is written for the player");
        continue;
      }
      check(Invite.parse(invite.toString()).equals(invite), "An invite is read as it was written");
    }
  }

  private void pause(long nanos) {
    nowNanos += nanos;
    endpoints.values().forEach(endpoint -> endpoint.advance(nowNanos));
  }

  private InetSocketAddress anyone() {
    return SENDERS.get(script.nextByte() % SENDERS.size());
  }

  private DatagramSink socket(InetSocketAddress own) {
    return (bytes, length, to) -> {
      check(length <= PacketFormat.MAX_DATAGRAM_BYTES, "A datagram is bounded");
      check(TraversalFormat.isUnicast(to), "A datagram goes to one machine");
      sent.add(new Datagram(Arrays.copyOf(bytes, length), own, to));
    };
  }
}
