package dev.netcode.testkit.network;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/** The lines of a trace file, and errors that point into it. */
record TraceFile(Path path, List<String> lines) {
  private static final int MAX_BYTES = 32 << 20;
  private static final int MAX_QUOTED_LENGTH = 40;

  static TraceFile read(Path path) throws IOException {
    byte[] bytes;
    // Unlike those of Files, this stream's errors give the cause beside the file's name.
    try (InputStream stored = new FileInputStream(path.toFile());
        InputStream stream = isPacked(path) ? new GZIPInputStream(stored) : stored) {
      bytes = stream.readNBytes(MAX_BYTES + 1);
    } catch (ZipException | EOFException damaged) {
      throw new IOException(path + ": this is not a whole gzip file; pack it again", damaged);
    }
    if (bytes.length > MAX_BYTES) {
      throw new IOException(path + ": the file is over the limit of 32 MiB; use an excerpt");
    }
    // Despite its name, this reader decodes any text: by its byte-order mark, or else as UTF-8.
    try (Reader reader =
        XmlStreamReader.builder().setInputStream(new ByteArrayInputStream(bytes)).get()) {
      TraceFile file = new TraceFile(path, IOUtils.readLines(reader));
      if (file.lines.stream().anyMatch(line -> line.indexOf(0) >= 0)) {
        throw file.error("this is not plain text; unpack it, or save it as CSV in UTF-8");
      }
      return file;
    }
  }

  private static boolean isPacked(Path path) {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  /** Shortens a piece of the file for a message, and removes control characters. */
  static String quote(String text) {
    String shown =
        text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text;
    return "'" + shown.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ") + "'";
  }

  /** A comment needs a space after its #, or a spreadsheet's #N/A would pass for one. */
  static boolean isComment(String line) {
    return line.startsWith("# ") || line.equals("#");
  }

  String name() {
    return String.valueOf(path.getFileName());
  }

  IOException error(String cause) {
    return new IOException(path + ": " + cause);
  }

  IOException error(long line, String cause) {
    return new IOException(path + ", line " + line + ": " + cause);
  }
}
