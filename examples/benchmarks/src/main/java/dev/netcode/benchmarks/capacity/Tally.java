package dev.netcode.benchmarks.capacity;

/** What all the clients have sent and received so far, and what a few of them see now. */
final class Tally {
  long sent;
  long sentBytes;
  long received;
  long receivedBytes;
  int playing;
  double visible;

  void countSent(int bytes) {
    sent++;
    sentBytes += bytes;
  }

  void countReceived(int bytes) {
    received++;
    receivedBytes += bytes;
  }
}
