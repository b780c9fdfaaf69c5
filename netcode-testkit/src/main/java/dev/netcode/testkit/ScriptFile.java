package dev.netcode.testkit;

import dev.netcode.game.Game;
import dev.netcode.schema.Layout;
import dev.netcode.schema.Schema;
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
import java.util.ArrayList;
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
    Layout<I> layout = game.catalog().input().rounded();
    long[] lanes = new long[layout.size()];
    try (OutputStream bytes = Files.newOutputStream(file);
        DataOutputStream out =
            new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
      out.writeUTF(NAME);
      out.writeInt(VERSION);
      out.writeUTF(describe(game));
      out.writeInt(inputs.size());
      for (I input : inputs) {
        layout.pack(input, lanes, 0);
        for (long lane : lanes) {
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
      Schema<I> schema = game.catalog().input();
      Layout<I> layout = (version == 1 ? schema.asInVersionOne() : schema).rounded();
      long[] lanes = new long[count * layout.size()];
      for (int index = 0; index < lanes.length; index++) {
        lanes[index] = in.readLong();
      }
      // Reading the end has gzip verify its checksum, before any constructor sees the values.
      require(in.read() < 0, file + " is damaged.");
      return unpack(layout, lanes, count);
    } catch (ZipException | EOFException | UTFDataFormatException failure) {
      throw new IOException(file + " is damaged, or is not an input script.", failure);
    }
  }

  private static <I> List<I> unpack(Layout<I> layout, long[] lanes, int count) {
    List<I> inputs = new ArrayList<>(count);
    for (int index = 0; index < count; index++) {
      inputs.add(layout.unpack(lanes, index * layout.size()));
    }
    return inputs;
  }

  private static String describe(Game<?> game) {
    return game.tickRate()
        + " ticks a second; "
        + String.join("; ", game.catalog().input().description());
  }

  private static void require(boolean condition, String otherwise) throws IOException {
    if (!condition) {
      throw new IOException(otherwise);
    }
  }
}
