package dev.netcode.lab;

import static dev.netcode.lab.AddressConverter.format;

import dev.netcode.udp.Relay;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs a {@link Relay}, and prints its counts once a minute. */
@Command(
    name = "relay",
    description = "Run a relay, through which friends reach a player who hosts.",
    sortOptions = false)
// Picocli fills the fields.
@SuppressWarnings("NullAway.Init")
final class RelayCommand implements Callable<Integer> {
  private static final double REPORT_SECONDS = 60;

  @Spec CommandSpec spec;

  @Option(names = "--port", paramLabel = "PORT", description = "The UDP port. Default: 7700.")
  int port = 7700;

  @Option(
      names = "--address",
      paramLabel = "HOST",
      description = "Listen only on this address. Default: every address.")
  @Nullable InetAddress address;

  @Option(names = "--max-hosts", paramLabel = "N", description = "Hosts in all. Default: 1024.")
  Optional<Integer> maxHosts;

  @Option(
      names = "--max-hosts-per-address",
      paramLabel = "N",
      description = "Hosts at one address. Default: 8.")
  Optional<Integer> maxHostsPerAddress;

  @Option(
      names = "--max-guests-per-host",
      paramLabel = "N",
      description = "Guests of one host. Default: 64.")
  Optional<Integer> maxGuestsPerHost;

  @Option(
      names = "--max-guests-per-address",
      paramLabel = "N",
      description = "Guests at one address. Default: 32.")
  Optional<Integer> maxGuestsPerAddress;

  @Option(
      names = "--max-guest-bytes-per-second",
      paramLabel = "N",
      description = "For one guest, each way. Default: 300000.")
  Optional<Integer> maxGuestBytesPerSecond;

  @Option(
      names = "--max-bytes-per-second",
      paramLabel = "N",
      description = "For all guests together. Default: 12500000.")
  Optional<Integer> maxBytesPerSecond;

  @Option(
      names = "--idle-timeout",
      paramLabel = "SECONDS",
      description = "Forget a host or guest after this much silence. Default: 15.")
  Optional<Integer> idleSeconds;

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
    PrintWriter out = spec.commandLine().getOut();
    try (Relay relay = bind()) {
      out.println("Listening on " + format(relay.address()));
      for (double seconds = 0; seconds < durationSeconds; ) {
        double next = Math.min(durationSeconds, seconds + REPORT_SECONDS);
        TimeUnit.MILLISECONDS.sleep(Math.round((next - seconds) * 1_000));
        seconds = next;
        out.printf(
            Locale.ROOT,
            "%.0f s | hosts %d | guests %d | dropped %s%n",
            seconds,
            relay.hosts(),
            relay.guests(),
            relay.drops());
      }
    }
    return ExitCode.OK;
  }

  private Relay bind() throws IOException {
    try {
      Relay.Builder builder = Relay.builder(new InetSocketAddress(address, port));
      maxHosts.ifPresent(builder::maxHosts);
      maxHostsPerAddress.ifPresent(builder::maxHostsPerAddress);
      maxGuestsPerHost.ifPresent(builder::maxGuestsPerHost);
      maxGuestsPerAddress.ifPresent(builder::maxGuestsPerAddress);
      maxGuestBytesPerSecond.ifPresent(builder::maxGuestBytesPerSecond);
      maxBytesPerSecond.ifPresent(builder::maxBytesPerSecond);
      idleSeconds.map(Duration::ofSeconds).ifPresent(builder::idleTimeout);
      return builder.bind();
    } catch (IllegalArgumentException mistake) {
      throw new ParameterException(spec.commandLine(), mistake.getMessage(), mistake);
    } catch (UncheckedIOException failure) {
      throw new IOException(failure.getMessage(), failure);
    }
  }
}
