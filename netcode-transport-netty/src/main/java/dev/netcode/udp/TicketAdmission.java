package dev.netcode.udp;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.transport.Admission;
import dev.netcode.udp.noise.Hashes;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Checks tickets, and remembers each used one until it expires. */
final class TicketAdmission implements Admission {
  static final int MAX_REMEMBERED = 65_536;

  private static final Verdict NOT_A_TICKET = new Refuse("This server needs a ticket");
  private static final Verdict EXPIRED = new Refuse("The ticket has expired");

  private record Serial(long expiryMillis, long high, long low) {}

  private final Tickets tickets;
  private final String fingerprint;
  private final InstantSource clock;
  private final int capacity;
  private final NavigableSet<Serial> used =
      new TreeSet<>(
          Comparator.comparingLong(Serial::expiryMillis)
              .thenComparingLong(Serial::high)
              .thenComparingLong(Serial::low));

  /** The latest expiry of a forgotten ticket. It prevents reuse if the clock is set back. */
  private long forgottenUpToMillis = Long.MIN_VALUE;

  TicketAdmission(Tickets tickets, String fingerprint, InstantSource clock, int capacity) {
    this.tickets = tickets;
    this.fingerprint = fingerprint;
    this.clock = clock;
    this.capacity = capacity;
  }

  @Override
  public CompletionStage<Verdict> admit(byte[] credential) {
    return CompletableFuture.completedFuture(judge(credential));
  }

  private Verdict judge(byte[] credential) {
    byte[] ticket;
    try {
      ticket = Base64.getUrlDecoder().decode(new String(credential, US_ASCII).strip());
    } catch (IllegalArgumentException e) {
      return NOT_A_TICKET;
    }
    int signedBytes = ticket.length - Hashes.BYTES;
    if (signedBytes <= Tickets.PREFIX_BYTES || ticket[0] != Tickets.FORMAT) {
      return NOT_A_TICKET;
    }
    if (!MessageDigest.isEqual(
        tickets.sign(fingerprint, ticket, signedBytes),
        Arrays.copyOfRange(ticket, signedBytes, ticket.length))) {
      return new Refuse("The ticket is for another server, or was not signed with its secret");
    }
    ByteBuffer fields = ByteBuffer.wrap(ticket);
    return redeem(
        new Serial(fields.getLong(1), fields.getLong(9), fields.getLong(17)),
        new String(ticket, Tickets.PREFIX_BYTES, signedBytes - Tickets.PREFIX_BYTES, UTF_8));
  }

  private synchronized Verdict redeem(Serial serial, String identity) {
    long nowMillis = clock.millis();
    while (!used.isEmpty() && used.first().expiryMillis <= nowMillis) {
      forgottenUpToMillis = used.first().expiryMillis;
      used.pollFirst();
    }
    if (serial.expiryMillis <= Math.max(nowMillis, forgottenUpToMillis)) {
      return EXPIRED;
    }
    if (serial.expiryMillis > nowMillis + 2 * Tickets.MAX_LIFETIME.toMillis()) {
      return new Refuse("The ticket is from the future; the issuer's and server's clocks differ");
    }
    if (used.size() >= capacity) {
      return new Refuse("The server has taken too many tickets lately; try again shortly");
    }
    return used.add(serial) ? new Accept(identity) : new Refuse("The ticket was already used");
  }
}
