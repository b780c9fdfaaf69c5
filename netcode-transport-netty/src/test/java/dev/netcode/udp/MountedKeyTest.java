package dev.netcode.udp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys laid out as in a Kubernetes volume, where two links lead to the file. */
@DisabledOnOs(OS.WINDOWS)
class MountedKeyTest {
  @TempDir Path volume;
  private Path key;
  private String fingerprint;

  @BeforeEach
  void layOutTheVolume() throws IOException {
    fingerprint = ServerKey.loadOrCreate(volume.resolve("..2026_01_01/server.key")).fingerprint();
    Files.createSymbolicLink(volume.resolve("..data"), Path.of("..2026_01_01"));
    key = Files.createSymbolicLink(volume.resolve("server.key"), Path.of("..data/server.key"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"r--------", "r--r-----", "rw-r-----", "rw-rw----"})
  void loadsWhatItsOwnerOrGroupMayAccessFromAFolderThatCannotBeWritten(String mode)
      throws IOException {
    chmod(key, mode);
    chmod(volume, "r-xr-x---");

    assertThat(ServerKey.loadOrCreate(key).fingerprint()).isEqualTo(fingerprint);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(key))).isEqualTo(mode);
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-r--r--", "r--r--r--", "rw-----w-"})
  void refusesWhatEveryUserMayAccessOnAWritableDisk(String mode) throws IOException {
    chmod(key, mode);

    assertThatThrownBy(() -> ServerKey.load(key)).hasMessageContainingAll(mode, "chmod 600");
  }

  @ParameterizedTest
  @ValueSource(strings = {"volume/server.key", "subPath.key"})
  @EnabledOnOs(OS.LINUX)
  void loadsKubernetesDefaultModeFromAReadOnlyMount(String path, @TempDir Path pod)
      throws Exception {
    assumeTrue(canMountIn(pod), "This system allows no private mounts.");
    chmod(key, "rw-r--r--");

    Process server =
        runIn(
            pod,
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path") + ":" + System.getProperty("jdk.module.path", ""),
            PrintFingerprint.class.getName(),
            path);

    assertThat(new String(server.getInputStream().readAllBytes(), UTF_8)).contains(fingerprint);
  }

  private boolean canMountIn(Path pod) throws InterruptedException {
    try {
      return runIn(pod, "true").waitFor() == 0;
    } catch (IOException noUnshare) {
      return false;
    }
  }

  /** Mounts the volume as a kubelet does, whole and as one file, for this one process alone. */
  private Process runIn(Path pod, String... command) throws IOException {
    String script =
        """
        mkdir -p node volume
        touch subPath.key
        mount -t tmpfs tmpfs node
        cp -a "$0/." node
        mount --bind -o ro node volume
        mount --bind -o ro node/server.key subPath.key
        exec "$@"
        """;
    var process = new ProcessBuilder("unshare", "-rm", "sh", "-ec", script, volume.toString());
    process.command().addAll(List.of(command));
    return process.directory(pod.toFile()).redirectErrorStream(true).start();
  }

  private static void chmod(Path file, String mode) throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
  }

  static final class PrintFingerprint {
    private PrintFingerprint() {}

    public static void main(String[] args) {
      System.out.println(ServerKey.loadOrCreate(Path.of(args[0])).fingerprint());
    }
  }
}
