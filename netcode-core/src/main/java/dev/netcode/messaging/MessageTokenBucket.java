package dev.netcode.messaging;

/**
 * A token bucket that may go into debt. A message of any size is allowed while the balance is
 * positive, and later ones wait until the debt is repaid.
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

  boolean hasTokens() {
    return balance > 0;
  }

  boolean isHalfSpent() {
    return balance < BURST_SECONDS * perSecond / 2;
  }

  void spend(double amount) {
    balance -= amount;
  }
}
