package dev.netcode.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ServerKeyTest {
  @TempDir Path folder;

  @Test
  void racersAllGetTheOneKeyThatIsStored() {
    Path file = folder.resolve("keys/server.key");
    var racers =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> ServerKey.loadOrCreate(file), task -> new Thread(task).start()))
            .limit(8)
            .toList();
    List<String> seen = racers.stream().map(racer -> racer.join().fingerprint()).toList();

    assertThat(seen).containsOnly(ServerKey.load(file).fingerprint());
    assertThat(file.getParent().toFile().list()).containsExactly("server.key");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void isOwnerOnlyAndRefusedOtherwise() throws IOException {
    Path file = folder.resolve("server.key");
    ServerKey.loadOrCreate(file);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    assertThatThrownBy(() -> ServerKey.load(file)).hasMessageContaining("chmod 600");
  }

  @Test
  void readsAFileThatAnEditorSaved() throws IOException {
    Path file = folder.resolve("server.key");
    String fingerprint = ServerKey.loadOrCreate(file).fingerprint();
    String text = Files.readString(file);
    Files.writeString(
        file, "\uFEFF\r\n" + text.toUpperCase(Locale.ROOT).replace("\n", " \r\n\r\n"));
    assertThat(ServerKey.load(file).fingerprint()).isEqualTo(fingerprint);
  }

  @Test
  void namesWhatIsWrongAndOverwritesNothing() throws IOException {
    Path file = folder.resolve("server.key");
    assertThatThrownBy(() -> ServerKey.load(file)).hasMessageContaining("server.key");
    assertRefused(file, "", "not a key file");
    assertRefused(file, "netcode-server-key 2\n", "version 2");
    assertRefused(file, "netcode-server-key 1\nabc\n", "damaged");
  }

  private static void assertRefused(Path file, String text, String message) throws IOException {
    Files.writeString(file, text);
    assertThatThrownBy(() -> ServerKey.loadOrCreate(file)).hasMessageContaining(message);
    assertThat(Files.readString(file)).isEqualTo(text);
  }
}
