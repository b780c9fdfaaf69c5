package dev.netcode.golden;

import dev.netcode.catalog.RecordTypes;
import dev.netcode.golden.Zoo.Exhibit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Replays the datagrams in {@code golden.txt}, and works out all its other lines afresh. */
public final class Golden {
  static final String RECEIVED = "received ";

  private Golden() {}

  /**
   * Takes each line of the file as an argument, since a page has no files, and prints the result.
   */
  public static void main(String[] lines) {
    replay(List.of(lines)).forEach(System.out::println);
  }

  static List<String> replay(List<String> recorded) {
    List<String> lines = fieldLines();
    ScriptedPlayer player = new ScriptedPlayer();
    List<byte[]> arriving = new ArrayList<>();
    int frame = 0;
    for (String line : recorded) {
      if (line.startsWith(RECEIVED)) {
        arriving.add(Base64.getDecoder().decode(line.substring(RECEIVED.length())));
        lines.add(line);
      } else if (line.startsWith("frame ")) {
        lines.add(player.play(frame++, arriving));
        arriving = new ArrayList<>();
      }
    }
    return lines;
  }

  /**
   * Returns the game's description, a digest of random draws, the outcomes of {@link Traps}, and
   * each sample's bytes and what they decode to.
   */
  static List<String> fieldLines() {
    List<String> lines = new ArrayList<>(Zoo.GAME.catalog().description());
    lines.add("random draws " + RandomDraws.digest());
    lines.addAll(Traps.lines());
    RecordTypes messages = Zoo.GAME.catalog().messages();
    for (Sample sample : Sample.all()) {
      byte[] bytes = messages.encode(sample, 1000);
      Sample decoded = (Sample) messages.decode(bytes, 0, bytes.length);
      lines.add(
          "field "
              + messages.schemas().get(messages.indexOf(RecordTypes.classOf(sample))).name()
              + " "
              + Base64.getEncoder().encodeToString(bytes)
              + " decodes to "
              + new Digest().addState(new Exhibit(decoded)));
    }
    return lines;
  }
}
