package dev.netcode.lab.yard;

import dev.netcode.field.MaxLength;
import dev.netcode.field.Quantized;
import dev.netcode.math.Vec3;
import java.util.Arrays;
import java.util.SplittableRandom;

/** The events and the messages. */
final class Happenings {
  private Happenings() {}

  /** An event of a motor with input. No two of the server's are equal. */
  @SuppressWarnings("ArrayRecordComponent") // The library must compare it by its contents.
  record Jumped(int presser, int serial, @MaxLength(2) byte[] sound) {
    static Jumped of(int presser, Move move) {
      return new Jumped(presser, move.serial(), new byte[] {(byte) move.serial(), 7});
    }
  }

  /** An event of a predicted spawn that has just removed itself. */
  record Burst(Rocket.Mark mark, @Quantized(step = 0.01) Vec3 where) {}

  /** An event that every client predicts. */
  record Bounced(Vec3 where) {}

  /** An event of a crate, which may be hidden. */
  record Knock(int crate) {}

  /** A small message, sent reliably or not. */
  record Note(int number, @MaxLength(20) String text) {}

  /** A message of any size, whose contents follow from its length. */
  @SuppressWarnings("ArrayRecordComponent") // It is compared by isIntact.
  record Parcel(@MaxLength(1 << 19) byte[] contents) {
    static Parcel of(int length) {
      byte[] contents = new byte[length];
      new SplittableRandom(length).nextBytes(contents);
      return new Parcel(contents);
    }

    boolean isIntact() {
      return Arrays.equals(contents, of(contents.length).contents);
    }
  }
}
