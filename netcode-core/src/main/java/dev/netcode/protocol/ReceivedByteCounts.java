package dev.netcode.protocol;

import dev.netcode.bits.BitReader;
import dev.netcode.bulk.BulkCosts;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts what the bytes that a client reads were spent on. */
final class ReceivedByteCounts {
  private final BitReader in;
  private final long[] bitsBySection = new long[Section.values().length];
  private int bitsLeft;

  ReceivedByteCounts(BitReader in) {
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

  /** Returns the bytes by field as far as they are known by field, and the rest by section. */
  Map<String, Double> bytesByUse(
      Map<String, Double> entityLanes,
      BulkCosts entityBulk,
      Map<String, Double> controlledLanes,
      BulkCosts controlledBulk) {
    Map<String, Double> entityBits = joined(entityLanes, entityBulk);
    Map<String, Double> controlledBits = joined(controlledLanes, controlledBulk);
    Map<String, Double> bits = new LinkedHashMap<>(entityBits);
    controlledBits.forEach(
        (field, count) -> bits.put(Section.CONTROLLED.label + "." + field, count));
    for (Section section : Section.values()) {
      double inFields =
          switch (section) {
            case ENTITIES -> sum(entityBits) - (double) entityBulk.streamedBits();
            case CONTROLLED -> sum(controlledBits) - (double) controlledBulk.streamedBits();
            case MESSAGES -> (double) (entityBulk.streamedBits() + controlledBulk.streamedBits());
            default -> 0;
          };
      bits.put(section.label, Math.max(0, bitsBySection[section.index()] - inFields));
    }
    bits.replaceAll((use, count) -> count / Byte.SIZE);
    return bits;
  }

  private static Map<String, Double> joined(Map<String, Double> lanes, BulkCosts bulk) {
    Map<String, Double> all = new LinkedHashMap<>(lanes);
    all.putAll(bulk.bitsByField());
    return all;
  }

  private static double sum(Map<String, Double> bits) {
    return bits.values().stream().mapToDouble(Double::doubleValue).sum();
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
