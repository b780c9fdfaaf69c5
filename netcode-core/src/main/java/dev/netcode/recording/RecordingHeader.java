package dev.netcode.recording;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The header of a recording, matched with the game that reads it. Only the shapes of the recorded
 * records must agree: the game may since have gained others, or changed its name or how it rounds
 * states and inputs.
 *
 * @param kinds the current kind for each recorded kind's number
 * @param events the current number for each recorded event type's number
 */
public record RecordingHeader(
    String gameName, int tickRate, List<EntityKind<?>> kinds, List<Integer> events) {
  static final int MAX_BYTES = 1 << 20;
  private static final int MAX_QUOTED_LENGTH = 200;
  private static final Pattern OPENING = Pattern.compile("game ([^\n]*)\ntick rate (\\d{1,3})");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  static String describe(Catalog<?> catalog) {
    List<String> blocks = new ArrayList<>();
    blocks.add("game " + printable(catalog.name()) + "\ntick rate " + catalog.tickRate());
    blocks.addAll(records(catalog));
    return String.join("\n\n", blocks);
  }

  static RecordingHeader match(String text, Catalog<?> catalog) throws UnreadableException {
    List<String> recorded = List.of(text.split("\n\n", -1));
    Matcher opening = OPENING.matcher(recorded.get(0));
    if (!opening.matches() || recorded.size() < 2 || !recorded.get(1).startsWith("input ")) {
      throw new MalformedException("the header does not describe a game");
    }
    List<String> today = records(catalog);
    List<EntityKind<?>> kinds = new ArrayList<>();
    List<Integer> events = new ArrayList<>();
    for (String block : recorded.subList(1, recorded.size())) {
      int index = today.indexOf(block);
      if (index < 0) {
        throw changed(block, today);
      }
      // Two records of one name and shape are matched in order.
      today.set(index, "(matched)");
      if (index > catalog.kinds().size()) {
        events.add(index - catalog.kinds().size() - 1);
      } else if (index > 0) {
        kinds.add(catalog.kinds().get(index - 1));
      }
    }
    return new RecordingHeader(
        printable(opening.group(1)), Integer.parseInt(opening.group(2)), kinds, events);
  }

  private static List<String> records(Catalog<?> catalog) {
    List<String> blocks = new ArrayList<>();
    blocks.add(block("input", catalog.input(), true));
    catalog.kinds().forEach(kind -> blocks.add(block("entity", kind.schema(), true)));
    catalog.events().schemas().forEach(event -> blocks.add(block("event", event, false)));
    return blocks;
  }

  private static String block(String role, Schema<?> schema, boolean storedExactly) {
    StringBuilder block = new StringBuilder(role + " " + schema.name());
    for (String line : schema.description()) {
      block.append('\n');
      block.append(storedExactly ? line.replaceAll(" @(?!MaxLength)\\w+(\\([^)]*\\))?", "") : line);
    }
    return block.toString();
  }

  private static UnreadableException changed(String block, List<String> today) {
    List<String> was = List.of(block.split("\n", -1));
    List<String> now =
        today.stream()
            .map(each -> List.of(each.split("\n", -1)))
            .filter(lines -> block.startsWith("input ") || lines.get(0).equals(was.get(0)))
            .findFirst()
            .orElse(List.of());
    int line = 0;
    while (line < Math.min(was.size(), now.size()) && was.get(line).equals(now.get(line))) {
      line++;
    }
    return new UnreadableException(
        String.format(
            "was recorded with other records: it has %s where today's game has %s."
                + " Open it with the records that it was made with.",
            quote(was, line), quote(now, line)));
  }

  private static String quote(List<String> lines, int line) {
    if (line >= lines.size()) {
      return "nothing";
    }
    String text = printable(lines.get(line));
    return '"' + text.substring(0, Math.min(text.length(), MAX_QUOTED_LENGTH)) + '"';
  }

  private static String printable(String text) {
    return UNPRINTABLE.matcher(text).replaceAll(" ");
  }
}
