package dev.netcode.benchmarks.capacity;

import java.util.List;

/**
 * What all the clients have sent and received so far, before their links lose any, and what a few
 * of them see now.
 */
final class Tally {

  long sent;
  long sentBytes;
  long received;
  long receivedBytes;
  int playing;
  private int decoding;
  private long seen;

  double visible() {
    return (double) seen / Math.max(1, decoding);
  }

  void add(Tally part, List<LoadClient> clients) {

    sent += part.sent;
    sentBytes += part.sentBytes;
    received += part.received;
    receivedBytes += part.receivedBytes;
    for (LoadClient client : clients) {
      playing += client.isPlaying() ? 1 : 0;
      if (client.visible() >= 0) {
        decoding++;
        seen += client.visible();
      }
    }
  }

  void countSent(int bytes) {
    sent++;
    sentBytes += bytes;
  }

  void countReceived(int bytes) {
    received++;
    receivedBytes += bytes;
  }
}
