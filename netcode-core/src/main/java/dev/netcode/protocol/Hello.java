package dev.netcode.protocol;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.MatchNames;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The first message of a client, which says what game it runs. It holds a hash of the game's
 * version, a hash of its whole description and a short hash of each line, so that one datagram is
 * enough for the server to name the first difference.
 */
public final class Hello {
  static final int PROTOCOL_VERSION = 2;

  private static final int VERSION_BITS = 15;
  private static final int NAME_CHAR_BITS = 7;
  private static final int LINE_BITS = 16;
  private static final int MAX_LINES = 500;
  private static final int MAX_QUOTED_LENGTH = 120;

  private static final String FIX = "Update the game, or join a server of your version.";

  // A transport carries only a refusal's text, so the client reads the server's version from there.
  private static final Pattern SERVER_VERSION =
      Pattern.compile("The server runs version \"((?:" + Catalog.VERSION_SYNTAX + ")?)\"\\. ");

  private final String gameVersion;
  private final List<String> lines;
  private final long wholeHash;

  public Hello(Catalog<?> catalog) {
    gameVersion = catalog.version();
    lines = catalog.description();
    wholeHash = hash(String.join("\n", lines));
  }

  /** The match is the empty string if the client names none. */
  void write(BitWriter out, String match) {
    out.write(PROTOCOL_VERSION, VERSION_BITS);
    out.writeUnsigned(match.length());
    match.chars().forEach(next -> out.write(next, NAME_CHAR_BITS));
    out.write(hash(gameVersion), Long.SIZE);
    out.write(wholeHash, Long.SIZE);
    out.writeUnsigned(Math.min(lines.size(), MAX_LINES));
    lines.stream().limit(MAX_LINES).forEach(line -> out.write(shortHash(line), LINE_BITS));
  }

  /**
   * Reads as much of a hello as a host needs, which knows no game yet. Returns the name of the
   * match or the empty string, or else tells the consumer why the client cannot join and returns
   * null.
   */
  public static @Nullable String readMatch(BitReader in, Consumer<Disconnect> refusal) {
    long version = in.read(VERSION_BITS);
    if (version != PROTOCOL_VERSION) {
      refusal.accept(mismatch(otherProtocol(version)));
      return null;
    }
    return readName(in);
  }

  private static String readName(BitReader in) {
    char[] chars = new char[in.readUnsigned(MatchNames.MAX_LENGTH)];
    for (int index = 0; index < chars.length; index++) {
      chars[index] = (char) in.read(NAME_CHAR_BITS);
    }
    String name = new String(chars);
    if (!name.isEmpty() && !MatchNames.isValid(name)) {
      throw new MalformedException("no match can have that name");
    }
    return name.isEmpty() ? name : MatchNames.normalize(name);
  }

  private static String otherProtocol(long version) {
    return "The client speaks protocol version "
        + version
        + " and the server "
        + PROTOCOL_VERSION
        + ". "
        + FIX;
  }

  /** Reads a client's hello, and returns how its game differs, or null if it does not. */
  public @Nullable Disconnect compare(BitReader in) {
    long version = in.read(VERSION_BITS);
    if (version != PROTOCOL_VERSION) {
      return mismatch((gameVersion.isEmpty() ? "" : announcement()) + otherProtocol(version));
    }
    readName(in);
    boolean sameVersion = in.read(Long.SIZE) == hash(gameVersion);
    boolean same = in.read(Long.SIZE) == wholeHash;
    int count = in.readUnsigned(MAX_LINES);
    if (same && sameVersion) {
      in.skip(count * LINE_BITS);
      return null;
    }
    int line = 0;
    while (line < Math.min(count, lines.size())
        && in.read(LINE_BITS) == shortHash(lines.get(line))) {
      line++;
    }
    // The first line is the name, and no update turns one game into another.
    if (!sameVersion && line > 0) {
      return mismatch(announcement() + FIX);
    }
    if (line == MAX_LINES || (line == count && line == lines.size())) {
      return mismatch(FIX + " The games declare different records.");
    }
    return mismatch(heading(line) + " The server has " + quote(line) + ".");
  }

  /**
   * On a client, adds its own version of the game, or of the line that the server's mismatch is
   * about. The server has only hashes of those. Any other reason is returned as it is.
   */
  Disconnect completed(Disconnect why) {
    Matcher announced = SERVER_VERSION.matcher(why.detail());
    if (why.reason() == Disconnect.Reason.MISMATCH
        && announced.lookingAt()
        && !announced.group(1).equals(gameVersion)) {
      Disconnect.Versions versions = new Disconnect.Versions(gameVersion, announced.group(1));
      return new Disconnect(
          why.reason(),
          String.format(
              "This game has %s, and the server has %s. %s",
              describe(versions.client()), describe(versions.server()), FIX),
          versions);
    }
    for (int line = 0; why.reason() == Disconnect.Reason.MISMATCH && line <= lines.size(); line++) {
      if (why.detail().startsWith(heading(line))) {
        return mismatch(why.detail() + " The client has " + quote(line) + ".");
      }
    }
    return why;
  }

  private String announcement() {
    return "The server runs version \"" + gameVersion + "\". ";
  }

  private static String describe(String version) {
    return version.isEmpty() ? "no version" : "version " + version;
  }

  private static String heading(int line) {
    return line == 0
        ? "The server runs another game. Join a server of this one."
        : FIX + " Declaration " + (line + 1) + " differs.";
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
