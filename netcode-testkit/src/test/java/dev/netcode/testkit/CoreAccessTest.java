package dev.netcode.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CoreAccessTest {
  private static final Path CORE = Path.of("../netcode-core/src/main/java");

  @Test
  void theBridgeIsAllThatTheCoreExportsToTheTestkitAlone() throws IOException {
    assertThat(
            find(
                "exports ([\\w.]+)\\s+to[^;]*testkit",
                Files.readString(CORE.resolve("module-info.java"))))
        .containsExactly("dev.netcode.bridge");
  }

  /** Reads the class files, which also name the types that the source code only passes along. */
  @Test
  void theTestkitUsesOnlyExportedPackagesOfTheCore() throws IOException, URISyntaxException {
    Path classes = Path.of(Match.class.getResource("Match.class").toURI()).getParent();
    Set<String> used = new TreeSet<>();
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
        used.addAll(find("dev/netcode/([a-z]+)/", bytes));
      }
    }
    used.removeIf(name -> !Files.isDirectory(CORE.resolve("dev/netcode").resolve(name)));
    String module = Files.readString(CORE.resolve("module-info.java"));
    assertThat(used)
        .contains("bridge")
        .isSubsetOf(find("exports dev\\.netcode\\.(\\w+)(?:;|\\s+to[^;]*testkit)", module));
  }

  private static List<String> find(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(found -> found.group(1)).toList();
  }
}
