package dev.netcode.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetTest {
  @ParameterizedTest
  @CsvSource({
    "' game.example ', https://game.example:443/",
    "::1, https://[::1]:443/",
    "[::1], https://[::1]:443/"
  })
  void aHostBecomesAUrl(String host, String url) {
    assertThat(Target.url(host, 443)).isEqualTo(url);
  }

  @ParameterizedTest
  @CsvSource({
    "https://game.example, 1, no scheme",
    "game.example:7779, 1, no scheme",
    "'', 1, no scheme",
    "game.example, 0, between 1 and"
  })
  void aMistakeInTheAddressIsNamed(String host, int port, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> WebTransportClient.builder(host, port))
        .withMessageContaining(message);
  }

  @Test
  void aPinIsAListOfHashes() {
    assertThat(Target.hashes("fE".repeat(32) + "," + "01".repeat(32) + "\n"))
        .extracting(HexFormat.of()::formatHex)
        .containsExactly("fe".repeat(32), "01".repeat(32));
    assertThat(Target.hashes(" ")).isEmpty();
  }

  @Test
  void aDamagedPinOrALongCredentialIsRefused() {
    WebTransportClient.Builder builder = WebTransportClient.builder("game.example", 1);
    for (String pin : new String[] {"abc", "-1".repeat(32), "0".repeat(64) + ","}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> builder.pin(pin))
          .withMessageContaining("64 hexadecimal digits");
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.credential(new byte[1_025]))
        .withMessageContaining("at most 1024");
  }
}
