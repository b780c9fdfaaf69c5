package dev.netcode.protocol;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.catalog.Catalog;
import dev.netcode.transport.Disconnect;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a client says which game it runs. It sends a hash of its whole description and a short one of
 * each line, so that one datagram is enough for the server to name the first difference.
 */
public final class Hello {
  static final int PROTOCOL_VERSION = 2;

  private static final int VERSION_BITS = 15;
  private static final int LINE_BITS = 16;
  private static final int MAX_LINES = 500;
  private static final int MAX_QUOTED_LENGTH = 120;
  private static final Pattern LINE_NUMBER = Pattern.compile("^Declaration (\\d{1,4}) differs");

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
    return mismatch(
        "Declaration %d differs: build both sides from the same source. The server has %s."
            .formatted(line + 1, quote(line)));
  }

  /** Adds the client's side to a mismatch that names a line. */
  Disconnect completed(Disconnect why) {
    Matcher named = LINE_NUMBER.matcher(why.detail());
    if (why.reason() != Disconnect.Reason.MISMATCH || !named.find()) {
      return why;
    }
    return mismatch(
        why.detail() + " The client has " + quote(Integer.parseInt(named.group(1)) - 1) + ".");
  }

  private String quote(int line) {
    if (line < 0 || line >= lines.size()) {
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
