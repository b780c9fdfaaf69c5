package dev.netcode.udp.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Runs the Jazzer targets on seeded inputs, and checks that these reach the decoders. */
class UdpFuzzRegressionTest {
  @Test
  void server() {
    assertThat(causes(200, input -> new ServerFuzzer(input).run()))
        .contains("malformed", "oversize", "wrong-version", "forged", "replayed");
  }

  @Test
  void client() {
    assertThat(causes(100, input -> new ClientFuzzer(input).run()))
        .contains("malformed", "oversize", "unknown-connection", "forged", "replayed");
  }

  @Test
  void traversal() {
    assertThat(causes(60, input -> new TraversalFuzzer(input).run()))
        .contains(
            "malformed", "oversize", "unknown-connection", "wrong-version", "forged", "replayed");
  }

  private static Set<String> causes(int inputs, Function<byte[], Drops> target) {
    Random random = new Random(1);
    Set<String> causes = new HashSet<>();
    for (int i = 0; i < inputs; i++) {
      byte[] input = new byte[1500];
      random.nextBytes(input);
      causes.addAll(target.apply(input).snapshot().keySet());
    }
    return causes;
  }
}
