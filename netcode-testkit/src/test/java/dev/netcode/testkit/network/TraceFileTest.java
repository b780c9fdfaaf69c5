package dev.netcode.testkit.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceFileTest {
  private static final String CLEAN = "send_ms,delay_ms\n0,19.5\n10,\n20,1277\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\ufeffsend_ms,delay_ms\r\n0,19.5\r\n10,\r\n20,1277",
        "Send_MS;Delay (ms)\n0;19,5\n10;\n20;1.277\n",
        "note\tdelay_ms\tsend_ms\na\t19.5\t0\nb\t\t10\nc\t1277\t20\n",
        "5G \"drive, delay_ms\n\nsend_ms, delay_ms\n,\n0, 19.5 ms\n\n10\n# tunnel\n20, 1.277e3\n",
        "\"send_ms\";\"delay_ms\"\n\"0\";\"19.5\"\n\"10\";\"\"\n\"20\";\"1,277\"\n",
        "# send_ms,delay_ms\n1700000000000,19.5\n1700000000010,\n1700000000020,1277\n"
      })
  void delaysLoadTheSameHoweverTheyAreSaved(String text) throws IOException {
    assertClean(DelayTrace.read(write(text)));
  }

  @Test
  void readsOtherEncodings() throws IOException {
    Path file = folder.resolve("trace");
    assertClean(DelayTrace.read(Files.writeString(file, CLEAN, UTF_16)));
    assertClean(DelayTrace.read(Files.writeString(file, "\ufeff" + CLEAN, UTF_16LE)));
    assertClean(DelayTrace.read(Files.writeString(file, "Verzögerung\n" + CLEAN, ISO_8859_1)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0\n3\n3\n8\n", "\ufeff4G uplink\r\n\r\n\"0\";\r\n;\r\n 3\r\n3.0\r\n8"})
  void capacityLoadsTheSameHoweverItIsSaved(String text) throws IOException {
    assertThat(CapacityTrace.read(write(text)).meanBitsPerSecond()).isEqualTo(6_000_000);
    assertThat(Link.ofTrace(write(text)).traceDuration()).isEqualTo(ofMillis(8));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          title/send_ms,delay_ms/0,1//9,soon | line 5: delay_ms 'soon' is not a number
          send_ms,delay_ms/0,NaN             | line 2: delay_ms 'NaN' is not a number
          send_ms,delay_ms/0,1/,1            | line 3: send_ms '' is not a number
          send_ms,delay_ms/0,-1              | line 2: delay_ms is negative
          send_ms,delay_ms/0,1e30            | line 2: delay_ms is over 365 days
          send_ms,delay_ms/9,1/8,1           | line 3: send_ms '8' is earlier
          send_ms,delay_ms/0,19,5            | line 2: the row has more cells
          send_ms;delay_ms/0;1,277           | line 2: delay_ms '1,277' may hold decimals or thousands
          send_ms;delay_ms/0;1.277           | line 2: delay_ms '1.277' may hold decimals or thousands
          send_ms;delay_ms/0;1,5/9;1.5       | line 3: delay_ms '1.5' has another decimal mark
          send_ms,delay_ms/0,1/9,"1/10,1     | line 3: a quoted cell is not closed
          send_ms,delay_ms/0,                | line 1: no row under this header has a delay
          send_ms,delay_ms,delay_ms/0,1,2    | line 1: send_ms or delay_ms heads two columns
          delay_ms/20/20                     | line 1: the header needs both
          0,19/17,17                         | line 1: '0,19' is not one whole millisecond
          1/2/oops                           | line 3: 'oops' is not one whole millisecond
          1/#REF!/2                          | line 2: '#REF!' is not one whole millisecond
          send_ms,delay_ms/#REF!,1/9,1       | line 2: send_ms '#REF!' is not a number
          5/4                                | line 2: 4 is earlier
          0/0                                | no time after zero
          /                                  | no time after zero
          """)
  void anErrorNamesTheFileTheLineAndTheCause(String lines, String cause) throws IOException {
    Path file = write(lines.replace('/', '\n'));
    assertThatIOException()
        .isThrownBy(() -> Link.ofTrace(file))
        .withMessageStartingWith(file.toString())
        .withMessageContaining(cause);
  }

  @Test
  void refusesBinaryAndOversizeFiles() throws IOException {
    Path file = write("PK\0\0");
    assertThatIOException()
        .isThrownBy(() -> Link.ofTrace(file))
        .withMessageContaining("not plain text");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength((32 << 20) + 1);
    }
    assertThatIOException().isThrownBy(() -> Link.ofTrace(file)).withMessageContaining("32 MiB");
  }

  @Test
  void readsRealRecordings() throws IOException {
    Path data = Path.of(System.getProperty("shared.data", "absent"));
    assumeTrue(Files.isDirectory(data), "the recordings are not at " + data);
    assertThat(Link.ofTrace(data.resolve("latency/5g-private-urban-rtt.csv")).medianDelay())
        .isEqualTo(ofMillis(26));
    assertThat(
            Link.ofTrace(data.resolve("cellular/ATT-LTE-driving-2016.up"))
                .traceDuration()
                .toSeconds())
        .isEqualTo(120);
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("trace"), text);
  }

  private static void assertClean(DelayTrace trace) {
    assertThat(trace.duration()).isEqualTo(ofMillis(30));
    assertThat(trace.medianDelay().toNanos()).isEqualTo(648_250_000);
    assertThat(trace.delayNanosAt(9_999_999)).isEqualTo(19_500_000);
    assertThat(trace.delayNanosAt(10_000_000)).isEqualTo(DelayTrace.LOST);
    assertThat(trace.delayNanosAt(20_000_000)).isEqualTo(1_277_000_000);
  }
}
