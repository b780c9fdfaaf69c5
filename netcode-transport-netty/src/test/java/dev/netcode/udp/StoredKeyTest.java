package dev.netcode.udp;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Users keep files like this one, which guards no server. Never save it again. */
class StoredKeyTest {
  @Test
  void aKeyOfVersionOneKeepsItsFingerprint(@TempDir Path folder) throws IOException {
    // Git keeps no permissions, and a temporary file is its owner's alone.
    Path file = Files.createTempFile(folder, "server", ".key");
    Files.write(file, Files.readAllBytes(Path.of("src/test/resources/keys/server-v1.key")));
    assertThat(ServerKey.load(file).fingerprint())
        .isEqualTo("250eba9c4971e5cfcc74c588acdf44a30ab693c6a0bee87420990e2910bff42d");
  }
}
