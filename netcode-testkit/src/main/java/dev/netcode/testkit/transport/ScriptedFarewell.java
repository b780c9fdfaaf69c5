package dev.netcode.testkit.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.netcode.transport.Farewell;
import java.util.function.LongSupplier;
import java.util.function.ObjIntConsumer;

/** A farewell that repeats one datagram, and records how the transport used it. Thread-safe. */
final class ScriptedFarewell implements Farewell {
  static final String TEXT = "last words";

  /**
   * The text is first sent in this round, so a transport that advances only once never sends it.
   */
  private static final int FIRST_SENDING_ROUND = 3;

  private final LongSupplier clock;
  private final long startNanos;
  private final long lastRound;
  private int rounds;
  private boolean answered;
  private boolean sentAll;
  private String misuse = "";

  /**
   * @param awaitsAnswer whether it goes on until the peer sends something, or only for a few rounds
   */
  ScriptedFarewell(LongSupplier clock, boolean awaitsAnswer) {
    this.clock = clock;
    startNanos = clock.getAsLong();
    lastRound = awaitsAnswer ? DEADLINE_NANOS / INTERVAL_NANOS : 2 * FIRST_SENDING_ROUND;
  }

  /** Returns whether it heard from the peer, or did not need to. */
  synchronized boolean isSatisfied() {
    return answered || sentAll;
  }

  /** Returns the rule that the transport broke, or the empty string. */
  synchronized String misuse() {
    return misuse;
  }

  @Override
  public synchronized void received(byte[] bytes, int offset, int length, long arrivalNanos) {
    checkNotSentAll();
    answered = true;
  }

  @Override
  public synchronized boolean advance(long nowNanos, ObjIntConsumer<byte[]> sender) {
    checkNotSentAll();
    if (nowNanos - startNanos < 0 || nowNanos - clock.getAsLong() > 0) {
      misuse = "advance was given a time that is not on the transport's clock";
    }
    if (++rounds >= FIRST_SENDING_ROUND) {
      sender.accept(TEXT.getBytes(ISO_8859_1), TEXT.length());
    }
    return !answered && rounds < lastRound;
  }

  @Override
  public synchronized void sendAll(ObjIntConsumer<byte[]> sender) {
    checkNotSentAll();
    sentAll = true;
    sender.accept(TEXT.getBytes(ISO_8859_1), TEXT.length());
  }

  private void checkNotSentAll() {
    if (sentAll) {
      misuse = "a call followed sendAll";
    }
  }
}
