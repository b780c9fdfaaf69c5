package dev.netcode.arena;

import dev.netcode.arena.rules.Fighter.Profile;
import dev.netcode.arena.window.ArenaWindow;
import dev.netcode.arena.window.Conditions;
import dev.netcode.transport.ClientTransport;
import picocli.CommandLine.Option;

/** What hosting and joining have in common: a window. */
final class PlayerOptions {
  @Option(names = "--name", description = "Your name, up to 12 characters.")
  String name = "";

  @Option(names = "--latency", paramLabel = "MS", description = "Round trip to add.")
  int latencyMillis;

  @Option(names = "--loss", paramLabel = "PERCENT", description = "Loss to add, each way.")
  int lossPercent;

  @Option(names = "--fps", description = "The most frames a second.")
  int framesPerSecond = 144;

  /** Checks the options, before anything is opened. */
  void check() {
    Arena.requireRange("the length of --name", name.length(), 0, Profile.MAX_NAME_LENGTH);
    Arena.requireRange("--latency", latencyMillis, 0, Conditions.MAX_LATENCY_MILLIS);
    Arena.requireRange("--loss", lossPercent, 0, Conditions.MAX_LOSS_PERCENT);
    Arena.requireRange("--fps", framesPerSecond, 1, 1000);
  }

  /** Plays until the window closes. Even a host gets the added latency, to feel the network. */
  void play(ClientTransport transport, String server, String match, String invite) {
    ArenaWindow.open(
        name,
        transport,
        server,
        match,
        invite,
        new Conditions(latencyMillis, lossPercent),
        framesPerSecond);
  }
}
