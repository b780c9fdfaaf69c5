package dev.netcode.bulk;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Counts the bits that a client has read for each bulk field, by names such as {@code Hero.bag[]}.
 */
public final class BulkCosts {
  private final Map<String, Double> bitsByField = new LinkedHashMap<>();
  private long streamedBits;

  void add(String field, int bits, boolean streamed) {
    bitsByField.merge(field + "[]", (double) bits, Double::sum);
    streamedBits += streamed ? bits : 0;
  }

  public Map<String, Double> bitsByField() {
    return bitsByField;
  }

  /** Returns how many of those bits came as messages, and not with a row. */
  public long streamedBits() {
    return streamedBits;
  }
}
