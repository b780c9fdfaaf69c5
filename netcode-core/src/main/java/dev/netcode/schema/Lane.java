package dev.netcode.schema;

/**
 * One integer of a flattened record. Its values are signed, held sign-extended in a {@code long},
 * and all zero in a blank record.
 *
 * @param path the component, such as {@code position.x} or {@code items[2].count}
 * @param bits the width, from 1 to 64. Differences wrap at this width, which suits angles.
 */
public record Lane(String path, int bits, Shape shape) {
  /** Sign-extends the low {@link #bits} of a value. */
  public long wrap(long value) {
    return wrap(value, bits);
  }

  static long wrap(long value, int bits) {
    return value << (Long.SIZE - bits) >> (Long.SIZE - bits);
  }

  /** How the values of a lane relate to each other. */
  public enum Shape {
    /** Near values are alike: counts, rounded numbers and rounded angles. */
    NUMBER,
    /** The IEEE 754 bits of a float (32 wide) or a double (64 wide). */
    FLOATING,
    /** Values are equal or unrelated: booleans, enums, characters and ids. */
    SYMBOL
  }
}
