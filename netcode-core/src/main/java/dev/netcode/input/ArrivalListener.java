package dev.netcode.input;

/** Receives the server's reports of when inputs reached it. */
@FunctionalInterface
public interface ArrivalListener {
  /** The input for this tick first arrived this early. Negative means late. */
  void arrived(long tick, double earlyTicks);
}
