package dev.netcode.protocol;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.catalog.Catalog;
import dev.netcode.transport.Disconnect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first message of a client, which says what game it runs. It holds a hash of the game's whole
 * description and a short hash of each line, so that one datagram is enough for the server to name
 * the first difference.
 */
public final class Hello {
  static final int PROTOCOL_VERSION = 2;

  private static final int VERSION_BITS = 15;
  private static final int LINE_BITS = 16;
  private static final int MAX_LINES = 500;
  private static final int MAX_QUOTED_LENGTH = 120;

  private final List<String> lines;
  private final long wholeHash;

  public Hello(Catalog<?> catalog) {
    lines = catalog.description();
    wholeHash = hash(String.join("\n", lines));
  }

  void write(BitWriter out) {
    out.write(PROTOCOL_VERSION, VERSION_BITS);
    out.write(wholeHash, Long.SIZE);
    out.writeUnsigned(Math.min(lines.size(), MAX_LINES));
    lines.stream().limit(MAX_LINES).forEach(line -> out.write(shortHash(line), LINE_BITS));
  }

  /** Reads a client's hello, and returns how its game differs, or null if it does not. */
  public @Nullable Disconnect compare(BitReader in) {
    long version = in.read(VERSION_BITS);
    if (version != PROTOCOL_VERSION) {
      return mismatch(
          "The client speaks protocol version %d and the server %d. Use one version of the library."
              .formatted(version, PROTOCOL_VERSION));
    }
    boolean same = in.read(Long.SIZE) == wholeHash;
    int count = in.readUnsigned(MAX_LINES);
    if (same) {
      in.skip(count * LINE_BITS);
      return null;
    }
    int line = 0;
    while (line < Math.min(count, lines.size())
        && in.read(LINE_BITS) == shortHash(lines.get(line))) {
      line++;
    }
    if (line == MAX_LINES || (line == count && line == lines.size())) {
      return mismatch("The games declare different records. Build both from the same source.");
    }
    return mismatch(heading(line) + " The server has " + quote(line) + ".");
  }

  /**
   * On a client, adds its own version of the line that the server's mismatch is about. The server
   * has only a hash of that line. Any other reason is returned as it is.
   */
  Disconnect completed(Disconnect why) {
    for (int line = 0; why.reason() == Disconnect.Reason.MISMATCH && line <= lines.size(); line++) {
      if (why.detail().startsWith(heading(line))) {
        return mismatch(why.detail() + " The client has " + quote(line) + ".");
      }
    }
    return why;
  }

  private static String heading(int line) {
    return "Declaration " + (line + 1) + " differs: build both sides from the same source.";
  }

  private String quote(int line) {
    if (line >= lines.size()) {
      return "nothing more";
    }
    String text = lines.get(line);
    return '"' + text.substring(0, Math.min(text.length(), MAX_QUOTED_LENGTH)) + '"';
  }

  private static Disconnect mismatch(String detail) {
    return new Disconnect(Disconnect.Reason.MISMATCH, detail);
  }

  private static long shortHash(String line) {
    return hash(line) >>> Integer.SIZE & ((1 << LINE_BITS) - 1);
  }

  /** FNV-1a over the UTF-16 units. */
  private static long hash(String text) {
    long hash = 0xCBF29CE484222325L;
    for (int index = 0; index < text.length(); index++) {
      hash = (hash ^ text.charAt(index)) * 0x100000001B3L;
    }
    return hash ^ (hash << Integer.SIZE);
  }
}
