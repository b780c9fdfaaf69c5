package dev.netcode.udp;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.transport.Admission;
import dev.netcode.transport.MatchNames;
import dev.netcode.udp.noise.Hashes;
import dev.netcode.udp.protocol.Fingerprints;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.LongSupplier;
import javax.crypto.Mac;

/**
 * Short-lived credentials, each good for one server and one use. A matchmaker issues them and the
 * server checks them, with a secret that both hold. Thread-safe.
 */
public final class Tickets {
  private static final byte ANY_MATCH_FORMAT = 1;

  /** In this format, the length of a match's name and the name come before the identity. */
  private static final byte ONE_MATCH_FORMAT = 2;

  private static final Duration DEFAULT_LIFETIME = Duration.ofMinutes(1);
  private static final Duration MAX_LIFETIME = Duration.ofMinutes(10);

  /** The format, the expiry and a random serial number come first. */
  private static final int PREFIX_BYTES = 1 + 3 * Long.BYTES;

  private static final int MIN_SECRET_BYTES = 32;
  private static final int MAX_IDENTITY_BYTES = 256;

  private final byte[] secret;
  private final LongSupplier clockMillis;
  private final SecureRandom random = new SecureRandom();

  Tickets(byte[] secret, LongSupplier clockMillis) {
    if (secret.length < MIN_SECRET_BYTES) {
      throw new IllegalArgumentException(
          "A ticket secret needs " + MIN_SECRET_BYTES + " random bytes, not " + secret.length);
    }
    this.secret = secret.clone();
    this.clockMillis = clockMillis;
  }

  /** Uses a secret of at least 32 random bytes. Clients must never have it. */
  public static Tickets withSecret(byte[] secret) {
    return new Tickets(secret, System::currentTimeMillis);
  }

  /** Issues a ticket that lasts a minute, as URL-safe text for the client's credential. */
  public String issue(String serverFingerprint, String identity) {
    return issue(serverFingerprint, identity, DEFAULT_LIFETIME);
  }

  /**
   * Issues a ticket, as URL-safe text for the client's credential.
   *
   * @param identity whom the server admits: 1 to 256 bytes of UTF-8, which the client can read
   * @param lifetime at most 10 minutes
   */
  public String issue(String serverFingerprint, String identity, Duration lifetime) {
    return encode(serverFingerprint, identity, "", lifetime);
  }

  /** Issues a ticket for one match of a host, which lasts a minute. */
  public String issue(String serverFingerprint, String identity, String match) {
    return issue(serverFingerprint, identity, match, DEFAULT_LIFETIME);
  }

  /**
   * Issues a ticket for one match of a host. The client need not name the match. Other matches
   * refuse the ticket, and so does a server that is not part of a host.
   *
   * @param identity whom the match admits: 1 to 256 bytes of UTF-8, which the client can read
   * @param match 1 to 64 ASCII letters, digits and the characters {@code . _ -}, in either case
   * @param lifetime at most 10 minutes
   */
  public String issue(String serverFingerprint, String identity, String match, Duration lifetime) {
    return encode(serverFingerprint, identity, MatchNames.normalize(match), lifetime);
  }

  private String encode(
      String serverFingerprint, String identity, String match, Duration lifetime) {
    byte[] name = identity.getBytes(UTF_8);
    if (name.length == 0
        || name.length > MAX_IDENTITY_BYTES
        || !new String(name, UTF_8).equals(identity)) {
      throw new IllegalArgumentException(
          "An identity is valid Unicode of 1 to " + MAX_IDENTITY_BYTES + " bytes in UTF-8");
    }
    if (lifetime.compareTo(Duration.ZERO) <= 0 || lifetime.compareTo(MAX_LIFETIME) > 0) {
      throw new IllegalArgumentException(
          "A ticket's lifetime is above zero and at most 10 minutes, not " + lifetime);
    }
    int matchBytes = match.isEmpty() ? 0 : 1 + match.length();
    ByteBuffer ticket = ByteBuffer.allocate(PREFIX_BYTES + matchBytes + name.length + Hashes.BYTES);
    ticket.put(match.isEmpty() ? ANY_MATCH_FORMAT : ONE_MATCH_FORMAT);
    ticket.putLong(clockMillis.getAsLong() + lifetime.toMillis());
    ticket.putLong(random.nextLong()).putLong(random.nextLong());
    if (!match.isEmpty()) {
      ticket.put((byte) match.length()).put(match.getBytes(US_ASCII));
    }
    ticket.put(name);
    ticket.put(sign(Fingerprints.normalize(serverFingerprint), ticket.array(), ticket.position()));
    return Base64.getUrlEncoder().withoutPadding().encodeToString(ticket.array());
  }

  /**
   * Returns the admission for the server with this fingerprint. It remembers the tickets that were
   * used, so make one per server, and give each server its own key.
   */
  public Admission admission(String serverFingerprint) {
    return new TicketAdmission(
        Fingerprints.normalize(serverFingerprint), TicketAdmission.MAX_REMEMBERED);
  }

  private byte[] sign(String fingerprint, byte[] ticket, int length) {
    Mac mac = Hashes.hmac(secret);
    mac.update(("netcode-ticket" + fingerprint).getBytes(US_ASCII));
    mac.update(ticket, 0, length);
    return mac.doFinal();
  }

  /** Checks tickets, and remembers each used one until it expires. */
  final class TicketAdmission implements Admission {
    static final int MAX_REMEMBERED = 65_536;

    private static final Verdict NOT_A_TICKET = new Refuse("This server needs a ticket");
    private static final Verdict EXPIRED = new Refuse("The ticket has expired");

    private record Serial(long expiryMillis, long high, long low) {}

    private final String fingerprint;
    private final int capacity;
    private final NavigableSet<Serial> used =
        new TreeSet<>(
            Comparator.comparingLong(Serial::expiryMillis)
                .thenComparingLong(Serial::high)
                .thenComparingLong(Serial::low));

    /** The latest expiry of a forgotten ticket. It prevents reuse if the clock is set back. */
    private long forgottenUpToMillis = Long.MIN_VALUE;

    TicketAdmission(String fingerprint, int capacity) {
      this.fingerprint = fingerprint;
      this.capacity = capacity;
    }

    @Override
    public CompletionStage<Verdict> admit(byte[] credential) {
      return CompletableFuture.completedFuture(judge(credential));
    }

    private Verdict judge(byte[] credential) {
      byte[] ticket;
      try {
        ticket = Base64.getUrlDecoder().decode(Whitespace.strip(new String(credential, US_ASCII)));
      } catch (IllegalArgumentException e) {
        return NOT_A_TICKET;
      }
      int signedBytes = ticket.length - Hashes.BYTES;
      if (signedBytes <= PREFIX_BYTES
          || (ticket[0] != ANY_MATCH_FORMAT && ticket[0] != ONE_MATCH_FORMAT)) {
        return NOT_A_TICKET;
      }
      if (!MessageDigest.isEqual(
          sign(fingerprint, ticket, signedBytes),
          Arrays.copyOfRange(ticket, signedBytes, ticket.length))) {
        return new Refuse("The ticket is for another server, or was not signed with its secret");
      }
      String match = "";
      int identityStart = PREFIX_BYTES;
      if (ticket[0] == ONE_MATCH_FORMAT) {
        int matchLength = ticket[PREFIX_BYTES] & 0xff;
        identityStart += 1 + matchLength;
        // A matchmaker in another language may sign a ticket that breaks the format.
        if (identityStart >= signedBytes) {
          return NOT_A_TICKET;
        }
        match = new String(ticket, PREFIX_BYTES + 1, matchLength, US_ASCII);
        if (!MatchNames.isValid(match)) {
          return NOT_A_TICKET;
        }
      }
      ByteBuffer fields = ByteBuffer.wrap(ticket);
      return redeem(
          new Serial(fields.getLong(1), fields.getLong(9), fields.getLong(17)),
          new Accept(new String(ticket, identityStart, signedBytes - identityStart, UTF_8), match));
    }

    private synchronized Verdict redeem(Serial serial, Accept accept) {
      long nowMillis = clockMillis.getAsLong();
      while (!used.isEmpty() && used.first().expiryMillis <= nowMillis) {
        forgottenUpToMillis = used.first().expiryMillis;
        used.pollFirst();
      }
      if (serial.expiryMillis <= Math.max(nowMillis, forgottenUpToMillis)) {
        return EXPIRED;
      }
      if (serial.expiryMillis > nowMillis + 2 * MAX_LIFETIME.toMillis()) {
        return new Refuse("The ticket is from the future; the issuer's and server's clocks differ");
      }
      if (used.size() >= capacity) {
        return new Refuse("The server has taken too many tickets lately; try again shortly");
      }
      return used.add(serial) ? accept : new Refuse("The ticket was already used");
    }
  }
}
