package dev.netcode.schema;

import dev.netcode.bits.Bits;
import dev.netcode.bits.DeltaCode;

/**
 * One integer of a flattened record. Its values are signed, held sign-extended in a {@code long},
 * and all zero in a blank record.
 *
 * @param path the component, such as {@code position.x} or {@code items[2].count}
 * @param bits the width, from 1 to 64. Differences wrap at this width, which suits angles.
 * @param usualBits the width that codes are sized for. It is less than {@code bits} for a number
 *     that lacks a limit, so that only its rare large values pay for its range.
 */
public record Lane(String path, int bits, int usualBits, Shape shape) {
  /** Makes a lane whose usual width is its full width. */
  public Lane(String path, int bits, Shape shape) {
    this(path, bits, bits, shape);
  }

  /** Returns the same lane under another path. */
  public Lane at(String newPath) {
    return new Lane(newPath, bits, usualBits, shape);
  }

  /** Says whether some values need more than the usual bits. */
  public boolean isWide() {
    return usualBits < bits;
  }

  /** Returns a new code for differences between its values. */
  public DeltaCode changeCode() {
    return new DeltaCode(bits, usualBits);
  }

  /** Sign-extends the low {@link #usualBits} of a value. */
  public long wrapUsual(long value) {
    return Bits.signExtend(value, usualBits);
  }

  /** Sign-extends the low {@link #bits} of a value. */
  public long wrap(long value) {
    return Bits.signExtend(value, bits);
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
