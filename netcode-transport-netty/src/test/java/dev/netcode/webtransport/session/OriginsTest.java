package dev.netcode.webtransport.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OriginsTest {
  @ParameterizedTest
  @CsvSource({
    "http://localhost:8080, true",
    "https://127.0.0.1, true",
    "http://[::1]:1, true",
    "http://localhost.evil.example, false",
    "https://evil.example/http://localhost, false",
    "null, false",
    ", false"
  })
  void byDefaultOnlyLocalPagesJoin(String origin, boolean allowed) {
    assertThat(Origins.LOOPBACK.allows(origin)).isEqualTo(allowed);
  }

  @ParameterizedTest
  @CsvSource({
    "https://game.example, true",
    "http://lan.example:8080, true",
    "http://game.example, false",
    "https://game.example:8443, false",
    "https://a.game.example, false",
    "http://localhost, false"
  })
  void aListIsMatchedAsBrowsersWriteOrigins(String origin, boolean allowed) {
    Origins origins = Origins.of(List.of(" HTTPS://Game.example:443/", "http://lan.example:8080"));
    assertThat(origins.allows(origin)).isEqualTo(allowed);
  }

  @Test
  void aStarAllowsAnyPage() {
    assertThat(Origins.of(List.of("*")).allows("https://any.example")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"game.example", "https://game.example/play", "https://*.example", ""})
  void whatIsNoOriginIsRefused(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Origins.of(List.of(text)))
        .withMessageContaining("such as https://game.example");
  }
}
