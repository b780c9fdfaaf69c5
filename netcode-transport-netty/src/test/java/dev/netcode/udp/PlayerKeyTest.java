package dev.netcode.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.transport.Admission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlayerKeyTest {
  private static final String PIN = "ab".repeat(32);

  @TempDir Path folder;

  /** Players keep files like this one, which belongs to nobody. Never save it again. */
  @Test
  void aKeyOfVersionOneKeepsItsIdentity() throws IOException {
    assertThat(identity(PlayerKey.loadOrCreate(privateCopy("player-v1.key")), PIN))
        .isEqualTo("9f6017e6dc23d649ef519446cdf20039");
  }

  @Test
  void aPlayerIsTheSameAtOneHostAndAnotherElsewhere() {
    Path file = folder.resolve("saves/player.key");
    String first = identity(PlayerKey.loadOrCreate(file), PIN);
    PlayerKey again = PlayerKey.loadOrCreate(file);
    assertThat(first)
        .isEqualTo(identity(again, PIN))
        .isEqualTo(identity(again, PIN.substring(0, 32)))
        .isNotEqualTo(identity(again, "cd".repeat(32)))
        .isNotEqualTo(identity(PlayerKey.generate(), PIN));
  }

  @Test
  void aServersKeyIsNotTakenForAPlayers() throws IOException {
    Path file = privateCopy("server-v1.key");
    assertThatThrownBy(() -> PlayerKey.loadOrCreate(file))
        .hasMessageContaining("starts with netcode-player-key");
  }

  // Git keeps no permissions, and a temporary file is its owner's alone.
  private Path privateCopy(String name) throws IOException {
    return Files.write(
        Files.createTempFile(folder, "copy", ".key"),
        Files.readAllBytes(Path.of("src/test/resources/keys", name)));
  }

  private static String identity(PlayerKey key, String pin) {
    var verdict = PlayerKey.admission().admit(key.credentialFor(pin)).toCompletableFuture().join();
    return ((Admission.Accept) verdict).identity();
  }
}
