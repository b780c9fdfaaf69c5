package dev.netcode.lab;

import dev.netcode.testkit.network.DelayTrace;
import dev.netcode.testkit.network.Link;
import dev.netcode.testkit.network.Route;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** A mixin that lets a command choose its route. */
final class RouteOptions {
  @Option(
      names = "--rtt-trace",
      paramLabel = "FILE",
      description = "Round trips as a CSV of send_ms,delay_ms, split evenly.")
  @Nullable Path roundTrips;

  @Option(
      names = "--up-trace",
      paramLabel = "FILE",
      description = "Client to server: one-way delays as such a CSV, or a Mahimahi capacity trace.")
  @Nullable Path up;

  @Option(names = "--down-trace", paramLabel = "FILE", description = "Server to client, likewise.")
  @Nullable Path down;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description = "LAN, broadband, Wi-Fi, LTE or satellite.")
  @Nullable String preset;

  /** How a command's synopsis shows the choice. */
  static final String SYNOPSIS =
      "(--rtt-trace FILE | --up-trace FILE --down-trace FILE | --preset NAME)";

  /** Loads the chosen route. A mistake is reported against the command. */
  Route route(CommandLine command) throws IOException {
    boolean perDirection = up != null || down != null;
    if (preset != null && roundTrips == null && !perDirection) {
      try {
        return Route.preset(preset);
      } catch (IllegalArgumentException unknown) {
        throw new ParameterException(command, unknown.getMessage(), unknown);
      }
    }
    if (roundTrips != null && preset == null && !perDirection) {
      return Route.roundTrip(DelayTrace.read(roundTrips));
    }
    if (up != null && down != null && preset == null && roundTrips == null) {
      return new Route(Link.ofTrace(up), Link.ofTrace(down));
    }
    throw new ParameterException(command, "give exactly one of " + SYNOPSIS);
  }
}
