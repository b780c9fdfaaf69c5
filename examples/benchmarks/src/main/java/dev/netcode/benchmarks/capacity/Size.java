package dev.netcode.benchmarks.capacity;

import dev.netcode.benchmarks.output.Console;
import picocli.CommandLine.Option;

/** How many play, and how many each sees. */
final class Size {
  static final int TICK_RATE = 60;
  static final long TICK_NANOS = 1_000_000_000 / TICK_RATE;

  @Option(names = "--clients", paramLabel = "N", description = "How many connect.")
  int clients = 1000;

  @Option(
      names = "--visible",
      paramLabel = "V",
      description = "The players in each room, who see each other. Bots fill up the last room.")
  int visible = 32;

  Size() {}

  Size(int clients, int visible) {
    this.clients = clients;
    this.visible = visible;
  }

  void check(Console console) {
    console.requireBetween("--clients", clients, 1, 4000);
    console.requireBetween("--visible", visible, 1, 1000);
  }

  /** Returns the number of players, bots included. */
  int players() {
    return (clients + visible - 1) / visible * visible;
  }
}
