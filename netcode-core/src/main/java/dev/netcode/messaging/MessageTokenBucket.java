package dev.netcode.messaging;

/**
 * A token bucket that may go into debt: whatever its size, a thing is allowed while the balance is
 * positive, and those after it wait until it is paid for.
 */
final class MessageTokenBucket {
  private static final double BURST_SECONDS = 2;

  private final double perSecond;
  private double balance;

  MessageTokenBucket(double perSecond) {
    this.perSecond = perSecond;
    balance = BURST_SECONDS * perSecond;
  }

  void refill(double seconds) {
    balance = Math.min(BURST_SECONDS * perSecond, balance + seconds * perSecond);
  }

  boolean isOpen() {
    return balance > 0;
  }

  boolean isHalfSpent() {
    return balance < BURST_SECONDS * perSecond / 2;
  }

  void spend(double amount) {
    balance -= amount;
  }
}
