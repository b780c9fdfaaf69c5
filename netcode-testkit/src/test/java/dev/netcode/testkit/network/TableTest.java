package dev.netcode.testkit.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableTest {
  private static final List<String> COLUMNS = List.of("x", "y", "t_ms");

  @TempDir Path folder;

  @Test
  void readsAPackedSpreadsheet() throws IOException {
    Path path = folder.resolve("walk.CSV.GZ");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(path))) {
      out.write("My export\n\nT (ms);note;Y;X\n16;a;2,5;-1\n;;;\n".getBytes(UTF_8));
    }
    Table table = Table.read(path, COLUMNS);
    assertThat(table.size()).isEqualTo(1);
    assertThat(table.number(0, "y", "")).isEqualByComparingTo("2.5");
    assertThat(table.text(0, "t_ms")).isEqualTo("16");
  }

  @Test
  void namesWhatIsWrong() throws IOException {
    Path plain = Files.writeString(folder.resolve("walk.csv"), "x,y\n1,2\nx\n");
    assertThatThrownBy(() -> Table.read(plain, COLUMNS))
        .hasMessageContaining("line 1: the header needs x, y and t_ms");
    Path misnamed = Files.copy(plain, folder.resolve("walk.csv.gz"));
    assertThatThrownBy(() -> Table.read(misnamed, COLUMNS))
        .hasMessageContaining("walk.csv.gz: this is not a whole gzip file");
  }
}
