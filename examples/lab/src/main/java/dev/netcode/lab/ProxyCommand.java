package dev.netcode.lab;

import static dev.netcode.lab.AddressConverter.format;

import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.Traffic;
import dev.netcode.testkit.network.UdpProxy;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "proxy",
    description = "Play a real game through a preset or a recorded network.",
    customSynopsis = {
      "lab.jar proxy --server [HOST:]PORT [OPTIONS]",
      "       " + RouteOptions.SYNOPSIS
    },
    sortOptions = false)
// Picocli fills the fields.
@SuppressWarnings("NullAway.Init")
final class ProxyCommand implements Callable<Integer> {
  private static final double REPORT_SECONDS = 5;

  @Spec CommandSpec spec;

  @Option(
      names = "--server",
      required = true,
      paramLabel = "[HOST:]PORT",
      converter = AddressConverter.class,
      description = "The game's server.")
  InetSocketAddress server;

  @Option(
      names = "--listen",
      defaultValue = "0",
      paramLabel = "[HOST:]PORT",
      converter = AddressConverter.class,
      description = "Where clients connect. Default: a free port on loopback.")
  InetSocketAddress listen;

  @Mixin RouteOptions routeOptions;

  @Option(names = "--seed", paramLabel = "N", description = "Picks the faults. Default: 0.")
  long seed;

  @Option(
      names = "--duration",
      paramLabel = "SECONDS",
      description = "Stop after this long. Default: run until interrupted.")
  double durationSeconds = Double.POSITIVE_INFINITY;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (Double.isNaN(durationSeconds) || durationSeconds <= 0) {
      throw new ParameterException(spec.commandLine(), "--duration must be more than 0 seconds");
    }
    Route route = routeOptions.route(spec.commandLine());
    PrintWriter out = spec.commandLine().getOut();
    try (UdpProxy proxy = start(route)) {
      out.println("Listening on " + format(proxy.address()) + ", forwarding to " + format(server));
      out.println("Route: " + route);
      for (double seconds = 0; seconds < durationSeconds; ) {
        double next = Math.min(durationSeconds, seconds + REPORT_SECONDS);
        TimeUnit.MILLISECONDS.sleep(Math.round((next - seconds) * 1_000));
        seconds = next;
        out.println(counts(proxy, seconds));
      }
    }
    return ExitCode.OK;
  }

  private UdpProxy start(Route route) throws IOException {
    try {
      return UdpProxy.to(server).listen(listen).route(route).seed(seed).start();
    } catch (IllegalArgumentException mistake) {
      throw new ParameterException(spec.commandLine(), mistake.getMessage(), mistake);
    } catch (IOException failure) {
      throw new IOException(
          "cannot listen on " + format(listen) + ": " + failure.getMessage(), failure);
    }
  }

  private static String counts(UdpProxy proxy, double seconds) {
    Map<String, Long> drops = proxy.drops();
    return String.format(
        Locale.ROOT,
        "%.1f s | clients %d | up %s | down %s%s",
        seconds,
        proxy.clients().size(),
        counts(proxy.traffic(Direction.UP)),
        counts(proxy.traffic(Direction.DOWN)),
        drops.isEmpty() ? "" : " | dropped by the proxy " + drops);
  }

  private static String counts(Traffic traffic) {
    return traffic.datagrams()
        + " datagrams, "
        + traffic.bytes()
        + " bytes, "
        + traffic.lost()
        + " lost";
  }
}
