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
  record Jumped(int presser, int serial) {}

  /** An event of a predicted spawn. */
  record Burst(int presser, int serial, @Quantized(step = 0.01) Vec3 where) {}

  /** An event that every client predicts. */
  record Bounced(Vec3 where) {}

  /** An event of server code, which reaches everyone. */
  record Bell(int number) {}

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
