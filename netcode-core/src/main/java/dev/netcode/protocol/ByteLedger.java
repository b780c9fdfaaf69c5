package dev.netcode.protocol;

import dev.netcode.bits.BitReader;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts what the bytes that a client reads were spent on. */
final class ByteLedger {
  private final BitReader in;
  private final long[] bitsBySection = new long[Section.values().length];
  private int bitsLeft;

  ByteLedger(BitReader in) {
    this.in = in;
  }

  void beginDatagram() {
    bitsLeft = in.remainingBits();
  }

  /** Charges what has been read since the last charge. */
  void charge(Section section) {
    bitsBySection[section.index()] += bitsLeft - in.remainingBits();
    bitsLeft = in.remainingBits();
  }

  /** Charges the rest, read or not, to the headers. */
  void endDatagram() {
    bitsBySection[Section.HEADERS.index()] += bitsLeft;
  }

  /** Returns the bytes by section, and by field as far as the entities' bits are known by field. */
  Map<String, Double> bytesByUse(Map<String, Double> bitsByField) {
    Map<String, Double> bits = new LinkedHashMap<>(bitsByField);
    double inFields = bitsByField.values().stream().mapToDouble(Double::doubleValue).sum();
    for (Section section : Section.values()) {
      double spent = bitsBySection[section.index()] - (section == Section.ENTITIES ? inFields : 0);
      bits.put(section.label, Math.max(0, spent));
    }
    bits.replaceAll((use, count) -> count / Byte.SIZE);
    return bits;
  }

  enum Section {
    HEADERS("(headers)"),
    CONTROLLED("(own state)"),
    EVENTS("(events)"),
    MESSAGES("(messages and codebooks)"),
    ENTITIES("(entity ids and repair)");

    final String label;

    Section(String label) {
      this.label = label;
    }

    @SuppressWarnings("EnumOrdinal") // Only an index into a private array.
    int index() {
      return ordinal();
    }
  }
}
