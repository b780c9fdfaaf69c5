package dev.netcode.udp.protocol;

import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.noise.Hashes;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The host's half of traversal. It answers guests' probes, stays registered at the relay, and opens
 * its router to each guest that the relay introduces.
 *
 * <p>A guest behind the relay gets an alias, an IPv6 address in a reserved block. Its first 64 bits
 * stand for the guest's own address, so the endpoint's limits per address count players and not the
 * relay. The rest is the guest's link.
 */
public final class HostTraversal extends Traversal {
  static final int MAX_GUESTS = 1024;

  private static final Logger LOG = LoggerFactory.getLogger("dev.netcode.udp");

  // No address in 100::/8 is routed, so no real datagram comes from one.
  private static final byte ALIAS_PREFIX = 1;

  // With guests it registers often, since that is how the relay learns a new mapping of its router.
  private static final long BUSY_INTERVAL_NANOS = 500_000_000;
  private static final long IDLE_INTERVAL_NANOS = 2_000_000_000;
  private static final long GUEST_IDLE_NANOS = 40_000_000_000L;
  private static final long RELAY_SILENCE_NANOS = 5_000_000_000L;

  private final InviteSecrets secrets;
  private final @Nullable InetSocketAddress relay;
  private final long nonce;
  private final long aliasSalt;
  private final Map<Long, Guest> guests = new ConcurrentHashMap<>();
  private long cookie;
  private long registerNanos;
  private long registeredNanos;
  private boolean cookieRetried;
  private int refusal;
  private boolean warned;

  /** No relay is contacted if it is null. */
  public HostTraversal(
      DhKey key,
      @Nullable InetSocketAddress relay,
      DatagramSink socket,
      Random random,
      long nowNanos) {
    super(socket);
    this.relay = relay;
    secrets = new InviteSecrets(key);
    nonce = random.nextLong();
    aliasSalt = random.nextLong();
    registerNanos = nowNanos;
    registeredNanos = nowNanos;
  }

  /** Returns the invite of a host that may also be reached at some addresses of its own. */
  public InviteContent invite(List<InetSocketAddress> addresses) {
    return new InviteContent(secrets.pin, secrets.room, secrets.password, relay, addresses);
  }

  /** Returns what follows the invite's password in a credential, or null if that is missing. */
  byte @Nullable [] withoutPassword(byte[] credential) {
    byte[] expected = ByteBuffer.allocate(Long.BYTES).putLong(secrets.password).array();
    return credential.length >= expected.length
            && MessageDigest.isEqual(expected, Arrays.copyOf(credential, expected.length))
        ? Arrays.copyOfRange(credential, expected.length, credential.length)
        : null;
  }

  /**
   * Returns the address that an alias stands for, or null if it is no alias. Any thread may call
   * this.
   */
  public @Nullable InetSocketAddress behind(InetSocketAddress address) {
    Guest guest = isAlias(address) ? guests.get(linkOf(address)) : null;
    return guest == null ? null : guest.address;
  }

  static boolean isAlias(InetSocketAddress address) {
    return address.getAddress() instanceof Inet6Address six && six.getAddress()[0] == ALIAS_PREFIX;
  }

  @Override
  public void send(byte[] datagram, int length, InetSocketAddress to) {
    if (!isAlias(to)) {
      sendDirect(datagram, length, to);
    } else if (relay != null) {
      sendThrough(relay, linkOf(to), datagram, length);
    }
  }

  @Override
  void receive(
      Endpoint endpoint, byte[] packet, int length, InetSocketAddress from, long nowNanos) {
    long given = TraversalFormat.nonce(packet);
    if (packet[0] == TraversalFormat.PROBE) {
      boolean ours = TraversalFormat.body(packet).getLong() == secrets.room;
      sendControl(
          TraversalFormat.control(
                  ours ? TraversalFormat.PROBE_REPLY : TraversalFormat.REFUSED, given)
              .put((byte) TraversalFormat.NO_SUCH_ROOM),
          from);
      return;
    }
    Guest guest =
        packet[0] == TraversalFormat.FORWARD && from.equals(relay) ? guests.get(given) : null;
    if (guest != null) {
      unwrap(endpoint, packet, length, guest.alias, nowNanos);
    } else if (packet[0] != TraversalFormat.FORWARD && given == nonce && from.equals(relay)) {
      fromRelay(endpoint, packet, nowNanos);
    } else {
      endpoint.drops.count(Drop.UNKNOWN_CONNECTION);
    }
  }

  private void fromRelay(Endpoint endpoint, byte[] packet, long nowNanos) {
    ByteBuffer body = TraversalFormat.body(packet);
    switch (packet[0]) {
      case TraversalFormat.COOKIE -> {
        cookie = body.getLong();
        // Only one cookie is answered at once, or a relay that rejects them all would cause a
        // storm.
        if (!cookieRetried) {
          cookieRetried = true;
          register();
        }
      }
      case TraversalFormat.REGISTERED -> {
        registeredNanos = nowNanos;
        // Only an answer slows the host down, so a lost registration is soon repeated.
        if (guests.isEmpty()) {
          registerNanos = nowNanos + IDLE_INTERVAL_NANOS;
        }
        refusal = 0;
        warned = false;
      }
      case TraversalFormat.REFUSED -> refusal = body.get();
      case TraversalFormat.INTRODUCE ->
          introduce(endpoint, body.getLong(), TraversalFormat.getAddress(body), nowNanos);
      default -> endpoint.drops.count(Drop.MALFORMED);
    }
  }

  private void introduce(Endpoint endpoint, long link, InetSocketAddress address, long nowNanos) {
    if (!TraversalFormat.isUnicast(address)
        || (guests.size() >= MAX_GUESTS && !guests.containsKey(link))) {
      endpoint.drops.count(Drop.RATE_LIMIT);
      return;
    }
    AddressGroup group = AddressGroup.of(address);
    byte[] alias =
        Arrays.copyOf(
            Hashes.sha256(
                ByteBuffer.allocate(20)
                    .putLong(aliasSalt)
                    .putInt(group.kind())
                    .putLong(group.bits())
                    .array()),
            16);
    ByteBuffer.wrap(alias).put(0, ALIAS_PREFIX).putLong(Long.BYTES, link);
    guests.put(link, new Guest(address, TraversalFormat.socket(alias, 1), nowNanos));
    // Sending anything makes the host's router let the guest's probes in.
    sendControl(TraversalFormat.control(TraversalFormat.PUNCH, link), address);
    if (registerNanos - nowNanos > BUSY_INTERVAL_NANOS) {
      registerNanos = nowNanos + BUSY_INTERVAL_NANOS;
      endpoint.wakeBy(registerNanos);
    }
  }

  @Override
  void runTimers(Endpoint endpoint, long nowNanos) {
    if (relay == null) {
      return;
    }
    if (nowNanos - registerNanos >= 0) {
      guests.values().removeIf(guest -> nowNanos - guest.introducedNanos > GUEST_IDLE_NANOS);
      registerNanos = nowNanos + BUSY_INTERVAL_NANOS;
      cookieRetried = false;
      register();
      if (!warned && nowNanos - registeredNanos > RELAY_SILENCE_NANOS) {
        warned = true;
        LOG.warn(
            "The relay at {} {}, so friends behind other routers cannot join. The host keeps trying",
            relay,
            describe(refusal));
      }
    }
    endpoint.wakeBy(registerNanos);
  }

  /** Says what a relay's refusal means, or its silence if the code is 0. */
  static String describe(int refusal) {
    return switch (refusal) {
      case TraversalFormat.FULL -> "is at one of its limits";
      case TraversalFormat.OTHER_VERSION -> "speaks another version of the protocol";
      default -> "does not answer";
    };
  }

  private void register() {
    if (relay != null) {
      sendControl(
          TraversalFormat.request(TraversalFormat.REGISTER, nonce, cookie).put(secrets.roomSecret),
          relay);
    }
  }

  private static long linkOf(InetSocketAddress alias) {
    return PacketFormat.longAt(alias.getAddress().getAddress(), Long.BYTES);
  }

  private record Guest(InetSocketAddress address, InetSocketAddress alias, long introducedNanos) {}

  /**
   * What an invite holds. It follows from the host's key, so an invite lasts as long as that key.
   */
  private static final class InviteSecrets {
    final String pin;
    final byte[] roomSecret;
    final long room;
    final long password;

    InviteSecrets(DhKey key) {
      pin = Fingerprints.of(key.publicKey()).substring(0, 2 * InviteContent.PIN_BYTES);
      byte[] derived =
          Hashes.hmac(key.secret()).doFinal("netcode-invite".getBytes(StandardCharsets.US_ASCII));
      roomSecret = Arrays.copyOf(derived, TraversalFormat.ROOM_SECRET_BYTES);
      room = TraversalFormat.roomOf(roomSecret);
      password = PacketFormat.longAt(derived, TraversalFormat.ROOM_SECRET_BYTES);
    }
  }
}
