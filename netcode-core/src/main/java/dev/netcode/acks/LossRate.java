package dev.netcode.acks;

/** The share of the last few hundred datagrams that went missing. */
final class LossRate {
  private static final double MEMORY = 256;

  private double total;
  private double missing;

  void add(long datagrams, long missingDatagrams) {
    total += (double) datagrams;
    missing += (double) missingDatagrams;
    if (total > MEMORY) {
      missing *= MEMORY / 2 / total;
      total = MEMORY / 2;
    }
  }

  /** Takes back a loss: the datagram was only late. */
  void retractLoss() {
    missing = Math.max(0, missing - 1);
  }

  double share() {
    return total == 0 ? 0 : missing / total;
  }
}
