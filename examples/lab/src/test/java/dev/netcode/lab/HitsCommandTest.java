package dev.netcode.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HitsCommandTest {
  @ParameterizedTest
  @ValueSource(strings = {"50", "150", "300"})
  void theServerAgreesWithTheShooterOnlyThanksToRewind(String roundTripMillis) {
    LabRun run = LabRun.of("hits", "--round-trip-ms", roundTripMillis, "--loss", "0.02", "--json");
    HitTrial.Figures figures = new Gson().fromJson(run.out(), HitTrial.Figures.class);

    assertThat(figures.shots()).isGreaterThan(2000);
    assertThat(figures.agreementShare()).isGreaterThanOrEqualTo(0.99);
    assertThat(figures.agreementShareWithoutRewind()).isLessThan(0.3);
  }

  @Test
  void aLossOverOneIsRefusedInOneLine() {
    LabRun run = LabRun.of("hits", "--loss", "2");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).hasLineCount(1).contains("loss");
  }
}
