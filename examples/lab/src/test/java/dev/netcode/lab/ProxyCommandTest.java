package dev.netcode.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(20)
class ProxyCommandTest {
  @TempDir Path folder;
  private DatagramSocket server;

  @BeforeEach
  void openServerAndWriteTraces() throws IOException {
    server = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    Files.writeString(folder.resolve("delays"), "send_ms,delay_ms\n0,40\n10,40\n");
    Files.writeString(folder.resolve("capacity"), "1\n2\n");
    Files.writeString(folder.resolve("broken"), "send_ms,delay_ms\n0,40\n10,soon\n");
  }

  @AfterEach
  void closeServer() {
    server.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --preset SATELLITE                         | up: 300 ms latency
          --rtt-trace ~delays                        | each way: delays of delays, halved (median 20 ms)
          --up-trace ~delays --down-trace ~capacity  | (median 40 ms); down: capacity of capacity
          """)
  void printsWhereItListensTheRouteAndCounts(String options, String route) {
    LabRun run = run("proxy --server PORT --duration 0.01 " + options);
    assertThat(run.status()).isZero();
    assertThat(run.out())
        .startsWith("Listening on 127.0.0.1:")
        .contains(route, "clients 0 | up 0 datagrams");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          proxi                                                   | proxi
          proxy --preset lan                                      | --server
          proxy --server PORT                                     | exactly one of
          proxy --server PORT --up-trace ~delays                  | exactly one of
          proxy --server PORT --preset lan --rtt-trace ~delays    | exactly one of
          proxy --server PORT --preset dialup                     | LAN, broadband, Wi-Fi, LTE, satellite
          proxy --server PORT --rtt-trace ~absent                 | absent
          proxy --server PORT --rtt-trace ~broken                 | broken, line 3: delay_ms 'soon'
          proxy --server localhost --preset lan                   | is not HOST:PORT
          proxy --server 70000 --preset lan                       | is not HOST:PORT
          proxy --server 0 --preset lan                           | port is 0
          proxy --server PORT --preset lan --duration -1          | --duration
          proxy --server PORT --preset lan --listen PORT          | cannot listen on 127.0.0.1:
          """)
  void aMistakePrintsOneLine(String line, String cause) {
    LabRun run = run(line);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).startsWith("error: ").contains(cause);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void needsACommandAndOffersHelp() {
    assertThat(LabRun.of().err()).hasLineCount(1).contains("--help");
    assertThat(LabRun.of("proxy", "--help").out()).contains(RouteOptions.SYNOPSIS);
  }

  private LabRun run(String line) {
    String[] words = line.replace("PORT", String.valueOf(server.getLocalPort())).split(" ", -1);
    for (int i = 0; i < words.length; i++) {
      if (words[i].startsWith("~")) {
        words[i] = folder.resolve(words[i].substring(1)).toString();
      }
    }
    return LabRun.of(words);
  }
}
