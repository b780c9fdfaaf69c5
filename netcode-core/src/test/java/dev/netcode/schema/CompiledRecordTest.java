package dev.netcode.schema;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records in a named module, and records too large to write out. */
class CompiledRecordTest {
  private static ClassLoader loader;

  @BeforeAll
  static void compileModule(@TempDir Path folder) throws IOException {
    String nested =
        IntStream.range(0, 8)
            .mapToObj(depth -> "record Deep" + depth + "(Deep" + (depth + 1) + " inner) {}")
            .collect(joining());
    Path module =
        Files.writeString(folder.resolve("module-info.java"), "module game { opens game.open; }");
    Path closed =
        Files.writeString(
            folder.resolve("Closed.java"), "package game.closed; record Closed(int value) {}");
    Path open =
        Files.writeString(
            folder.resolve("Open.java"),
            "package game.open; record Deep8() {}" + nested + wide(112) + wide(120) + wide(121));
    Path classes = folder.resolve("classes");
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "-proc:none",
                    "-d",
                    classes.toString(),
                    module.toString(),
                    closed.toString(),
                    open.toString()))
        .isZero();
    Configuration configuration =
        ModuleLayer.boot()
            .configuration()
            .resolve(ModuleFinder.of(classes), ModuleFinder.of(), Set.of("game"));
    loader =
        ModuleLayer.boot()
            .defineModulesWithOneLoader(configuration, ClassLoader.getSystemClassLoader())
            .findLoader("game");
  }

  private static String wide(int count) {
    return IntStream.range(0, count)
        .mapToObj(index -> "long value" + index)
        .collect(joining(", ", "record Wide" + count + "(", ") {}"));
  }

  @Test
  void aClosedPackageGetsTheLineToAdd() {
    assertThatThrownBy(() -> schema("game.closed.Closed", RecordRole.STATE))
        .hasMessageEndingWith("module-info.java of game: opens game.closed;");
  }

  @Test
  void theWidestRecordsWork() throws ClassNotFoundException {
    checkState(schema("game.open.Wide112", RecordRole.STATE));
    checkMessage(schema("game.open.Wide120", RecordRole.MESSAGE));
    assertThatThrownBy(() -> schema("game.open.Wide121", RecordRole.MESSAGE))
        .hasMessageContaining("more than 120 components");
  }

  @Test
  void depthIsBounded() throws ClassNotFoundException {
    assertThat(schema("game.open.Deep1", RecordRole.STATE).description()).hasSize(7);
    assertThatThrownBy(() -> schema("game.open.Deep0", RecordRole.STATE))
        .hasMessageContaining("more than 8 deep");
  }

  private static <R> void checkState(Schema<R> schema) {
    long[] lanes = new Random(1).longs(schema.exact().size()).toArray();
    assertThat(SampleRecords.lanes(schema.exact(), schema.exact().unpack(lanes, 0)))
        .isEqualTo(lanes);
  }

  private static <R> void checkMessage(Schema<R> schema) {
    BitWriter out = new BitWriter();
    schema.write(schema.blank(), out);
    assertThat(schema.read(new BitReader().wrap(out.toByteArray()))).isEqualTo(schema.blank());
  }

  private static Schema<?> schema(String name, RecordRole role) throws ClassNotFoundException {
    return Reflected.schema(loader.loadClass(name), role);
  }
}
