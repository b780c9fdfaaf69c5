package dev.netcode.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FuzzRegressionTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void damagedDatagramsAreCountedAndHarmNobodyElse(boolean upward) {
    long refused = 0;
    for (int seed = 0; seed < 60; seed++) {
      byte[] script = new byte[40 + 20 * seed];
      new Random(seed).nextBytes(script);
      refused += new FuzzMatch().run(script, upward);
    }
    assertThat(refused).isGreaterThan(60);
  }

  @Test
  void damagedChangesToBulkFieldsAreRefusedOrStayInBounds() {
    int accepted = 0;
    for (int seed = 0; seed < 200; seed++) {
      byte[] script = new byte[120];
      new Random(seed).nextBytes(script);
      accepted += BulkFuzzing.run(script);
    }
    assertThat(accepted).isBetween(200, 200 * 30);
  }
}
