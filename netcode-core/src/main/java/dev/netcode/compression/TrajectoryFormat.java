package dev.netcode.compression;

import dev.netcode.schema.Lane;
import dev.netcode.schema.RoundedField;
import java.util.ArrayList;
import java.util.List;

/**
 * The fields of one wire layout that can follow a course.
 *
 * @param lanes all the lanes of a row
 */
public record TrajectoryFormat(List<Lane> lanes, List<RoundedField> fields) {
  // With these limits a row and the longest description of its courses fit a datagram.
  private static final int MAX_FIELDS = 16;
  private static final int MAX_ROW_BITS = 400 * Byte.SIZE;

  /** Takes the first of a layout's rounded fields, or none if its row is large. */
  public static TrajectoryFormat of(List<Lane> lanes, List<RoundedField> rounded) {
    List<RoundedField> fields = new ArrayList<>();
    boolean small = lanes.stream().mapToInt(Lane::bits).sum() <= MAX_ROW_BITS;
    for (RoundedField field : rounded) {
      if (small && fields.size() < MAX_FIELDS && field.lane() + 3 <= Long.SIZE) {
        fields.add(field);
      }
    }
    return new TrajectoryFormat(List.copyOf(lanes), List.copyOf(fields));
  }
}
