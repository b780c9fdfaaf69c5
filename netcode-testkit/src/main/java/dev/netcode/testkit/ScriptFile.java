package dev.netcode.testkit;

import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.RecordType;
import dev.netcode.bridge.RecordType.Precision;
import dev.netcode.game.Game;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UTFDataFormatException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/**
 * A script on disk, in gzip for its size and its checksum: a name, a version, what the inputs are,
 * their count, and each one's rounded lanes. Version 1 differs only in how it rounds.
 */
final class ScriptFile {
  private static final String NAME = "netcode input script";
  private static final int VERSION = 2;

  private ScriptFile() {}

  static <I> void write(Game<I> game, List<I> inputs, Path file) throws IOException {
    RecordType<I> type = new GameModel<>(game).input();
    try (OutputStream bytes = Files.newOutputStream(file);
        DataOutputStream out =
            new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
      out.writeUTF(NAME);
      out.writeInt(VERSION);
      out.writeUTF(describe(game));
      out.writeInt(inputs.size());
      for (I input : inputs) {
        for (long lane : type.pack(Precision.ROUNDED, input)) {
          out.writeLong(lane);
        }
      }
    }
  }

  static <I> List<I> read(Game<I> game, Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file);
        DataInputStream in =
            new DataInputStream(new BufferedInputStream(new GZIPInputStream(bytes)))) {
      require(in.readUTF().equals(NAME), file + " is not an input script.");
      int version = in.readInt();
      require(
          version >= 1 && version <= VERSION,
          "%s has format version %d, and this library reads 1 to %d."
              .formatted(file, version, VERSION));
      String recorded = in.readUTF();
      require(
          recorded.equals(describe(game)),
          "%s was made for [%s], but the game has [%s]. Record it again."
              .formatted(file, recorded.replaceAll("\\p{Cc}", " "), describe(game)));
      int count = in.readInt();
      require(count >= 0 && count <= InputScript.MAX_TICKS, file + " is damaged.");
      RecordType<I> current = new GameModel<>(game).input();
      RecordType<I> type = version == 1 ? current.asInVersionOne() : current;
      long[][] rows = new long[count][type.lanes(Precision.ROUNDED).size()];
      for (long[] row : rows) {
        for (int lane = 0; lane < row.length; lane++) {
          row[lane] = in.readLong();
        }
      }
      // Reading the end has gzip verify its checksum, before any constructor sees the values.
      require(in.read() < 0, file + " is damaged.");
      return Arrays.stream(rows).map(row -> type.unpack(Precision.ROUNDED, row)).toList();
    } catch (ZipException | EOFException | UTFDataFormatException failure) {
      throw new IOException(file + " is damaged, or is not an input script.", failure);
    }
  }

  private static String describe(Game<?> game) {
    return game.tickRate()
        + " ticks a second; "
        + String.join("; ", new GameModel<>(game).input().description());
  }

  private static void require(boolean condition, String otherwise) throws IOException {
    if (!condition) {
      throw new IOException(otherwise);
    }
  }
}
