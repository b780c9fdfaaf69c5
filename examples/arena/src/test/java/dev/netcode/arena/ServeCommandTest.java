package dev.netcode.arena;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.arena.rules.Controls;
import dev.netcode.arena.rules.Referee;
import dev.netcode.arena.rules.Rules;
import dev.netcode.arena.server.StandInSidecar;
import dev.netcode.client.GameClient;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.udp.UdpClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServeCommandTest {
  private static final int ENDED_BY_SIGTERM = 128 + 15;

  private final List<GameClient<Controls>> clients = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private Process server;
  private BufferedReader log;

  @AfterEach
  void stop() {
    clients.forEach(GameClient::close);
    if (server != null) {
      server.destroyForcibly();
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no SIGTERM")
  void sigtermTellsTheClientsOfEveryMatch() throws Exception {
    serve("--matches=2");
    join(nextPort());
    join(nextPort());
    playUntil(() -> clients.stream().allMatch(each -> each.state() == ConnectionState.CONNECTED));

    server.toHandle().destroy();
    playUntil(() -> clients.stream().allMatch(each -> each.disconnect() != null));

    assertThat(clients).allMatch(each -> each.disconnect().reason() == Reason.SERVER_CLOSED);
    assertThat(server.waitFor()).isEqualTo(ENDED_BY_SIGTERM);
    assertThat(logLines()).isEmpty();
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no SIGTERM")
  void withGraceSigtermRefusesNewcomersAndWaitsForTheLastPlayer() throws Exception {
    serve("--grace=600");
    int port = nextPort();
    GameClient<Controls> stayer = join(port);
    playUntil(() -> stayer.state() == ConnectionState.CONNECTED);

    server.toHandle().destroy();
    assertThat(logLines().findFirst().orElseThrow()).contains("Draining");
    GameClient<Controls> newcomer = join(port);
    playUntil(() -> newcomer.state() != ConnectionState.CONNECTING);

    assertThat(newcomer.disconnect().detail()).contains("no newcomers");
    assertThat(stayer.state()).isEqualTo(ConnectionState.CONNECTED);
    stayer.close();
    assertThat(server.waitFor()).isEqualTo(ENDED_BY_SIGTERM);
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no SIGTERM")
  void underAgonesSigtermDrainsAndThenReportsTheShutdown() throws Exception {
    try (StandInSidecar sidecar = new StandInSidecar()) {
      sidecar.listen();
      environment.put("AGONES_SDK_HTTP_PORT", sidecar.port());
      serve("--grace=600");
      int port = nextPort();
      playUntil(() -> sidecar.state().equals("Ready"));
      assertThat(sidecar.freeSlots()).isEqualTo(16);
      sidecar.allocate();
      GameClient<Controls> player =
          GameClient.builder(Rules.GAME)
              .build(UdpClient.builder("localhost", port).pin(sidecar.pin()).connect());
      clients.add(player);
      playUntil(() -> player.state() == ConnectionState.CONNECTED);

      server.toHandle().destroy();
      playUntil(() -> sidecar.freeSlots() == 0);
      assertThat(player.state()).isEqualTo(ConnectionState.CONNECTED);
      assertThat(sidecar.state()).isEqualTo("Allocated");
      player.close();

      assertThat(server.waitFor()).isEqualTo(ENDED_BY_SIGTERM);
      assertThat(sidecar.state()).isEqualTo("Shutdown");
      assertThat(sidecar.refused()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "serve --bots=9, Give --bots a value from 0 to 8",
    "serve --max-matches=0, Give --max-matches a value from 1 to 1000",
    "join localhost:1 --match=a/b, name is 1 to 64 ASCII letters",
    "serve --listen=7777, is not HOST:PORT",
    "join localhost:70000, is not HOST:PORT",
    "join localhost:1 --name=Bartholomew_II, the length of --name"
  })
  void aBadOptionIsNamed(String arguments, String message) {
    StringWriter errors = new StringWriter();
    int status = Arena.commandLine().setErr(new PrintWriter(errors)).execute(arguments.split(" "));

    assertThat(status).isPositive();
    assertThat(errors.toString()).contains(message).doesNotContain("Exception");
  }

  private void serve(String option) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command =
        new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", Arena.class.getName(), "serve", option);
    command.command().addAll(List.of("--listen=localhost:0", "--metrics=localhost:0"));
    command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    command.environment().remove("AGONES_SDK_HTTP_PORT");
    command.environment().putAll(environment);
    server = command.start();
    log = server.errorReader();
  }

  /** Leaves out the host's warning about a slow update, which a cold JVM can cause. */
  private Stream<String> logLines() {
    return log.lines().filter(line -> !line.endsWith("which is longer than its tick."));
  }

  private int nextPort() {
    String line = log.lines().filter(each -> each.contains("UDP port")).findFirst().orElseThrow();
    return Integer.parseInt(line.substring(line.lastIndexOf(' ') + 1));
  }

  private GameClient<Controls> join(int port) {
    GameClient<Controls> client =
        GameClient.builder(Rules.GAME).build(UdpClient.connect("localhost", port));
    client.send(new Referee.Join(""));
    clients.add(client);
    return client;
  }

  private void playUntil(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      clients.forEach(client -> client.update(Rules.GAME.blankInput()));
      Thread.sleep(10);
    }
  }
}
