package dev.netcode.benchmarks.capacity;

import picocli.CommandLine.Option;

/** The option that chooses the clients' links. */
final class Links {
  @Option(
      names = "--equal-links",
      description =
          "Give every client plain loopback. Otherwise round trips range from 20 to 180 ms, jitter"
              + " goes up to 7 ms, and a quarter of the clients each lose 0, 0.2, 1 and 3%%.")
  boolean equal;

  /** Returns the word for the links in the output, and in {@link CrowdProcess}'s arguments. */
  String name() {
    return equal ? "equal" : "mixed";
  }
}
