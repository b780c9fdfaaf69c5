package dev.netcode.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(20)
class RelayCommandTest {
  @Test
  void printsWhereItListensAndItsCounts() {
    LabRun run = run("--port 0 --duration 0.01");

    assertThat(run.status()).isZero();
    assertThat(run.out()).startsWith("Listening on 127.0.0.1:").contains("hosts 0 | guests 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --port 70000                            | port out of range
          --port 0 --duration 0                   | --duration
          --port 0 --max-hosts 0                  | maxHosts must
          --port 0 --max-hosts-per-address 0      | maxHostsPerAddress must
          --port 0 --max-guests-per-host 2000     | maxGuestsPerHost must
          --port 0 --max-guests-per-address 0     | maxGuestsPerAddress must
          --port 0 --max-guest-bytes-per-second 1 | maxGuestBytesPerSecond must
          --port 0 --max-bytes-per-second 1       | maxBytesPerSecond must
          --port 0 --idle-timeout 1               | idleTimeout in seconds must
          """)
  void aMistakePrintsOneLine(String options, String cause) {
    assertRefused(run(options), cause);
  }

  @Test
  void aPortInUsePrintsOneLine() throws IOException {
    try (var holder = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      assertRefused(run("--port " + holder.getLocalPort()), "Cannot bind UDP port");
    }
  }

  private static void assertRefused(LabRun run, String cause) {
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).startsWith("error: ").contains(cause);
  }

  private static LabRun run(String options) {
    return LabRun.of(("relay --address 127.0.0.1 " + options).split(" ", -1));
  }
}
