package dev.netcode.bits;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ArithmeticCodingTest {
  private static final int CERTAIN = 1 << CodeInterval.CHANCE_BITS;

  private final ArithmeticEncoder encoder = new ArithmeticEncoder();
  private final ArithmeticDecoder decoder = new ArithmeticDecoder();

  @Test
  void wordsDecodeWhateverFollowsAndWasteUnderTwoBits() {
    Random random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      int[] chances = random.ints(random.nextInt(200), 1, CERTAIN).toArray();
      int[] flags = new int[chances.length];
      double idealBits = 0;
      encoder.start();
      for (int index = 0; index < flags.length; index++) {
        flags[index] = random.nextInt(2);
        encoder.writeFlag(flags[index], chances[index]);
        int share = flags[index] == 1 ? chances[index] : CERTAIN - chances[index];
        idealBits -= Math.log((double) share / CERTAIN) / Math.log(2);
      }
      BitWriter out = new BitWriter();
      encoder.finish(out);
      int length = out.bitCount();
      assertThat(length).isEqualTo(encoder.bitCount());
      assertThat((double) length).isBetween(idealBits - 0.1, idealBits + 2.1);
      out.write(round % 3 == 0 ? random.nextLong() : round % 3 - 2, random.nextInt(65));

      BitReader in = new BitReader().wrap(out.toByteArray());
      assertThat(decoder.start(in)).isTrue();
      int[] decoded = new int[flags.length];
      for (int index = 0; index < flags.length; index++) {
        decoded[index] = decoder.readFlag(chances[index]);
      }
      decoder.finish();
      assertThat(decoded).isEqualTo(flags);
      assertThat(out.byteCount() * Byte.SIZE - in.remainingBits()).isEqualTo(length);
    }
  }

  @Test
  void theReservedPrefixStartsNoWord() {
    BitReader in = new BitReader().wrap(new byte[] {(byte) 0b1111_1110});
    assertThat(decoder.start(in)).isFalse();
    assertThat(in.remainingBits()).isEqualTo(8);
    assertThat(decoder.start(in.wrap(new byte[] {(byte) 0b1111_1101}))).isTrue();
  }

  @Test
  void theRoundestPositionHasTheMostTrailingZeros() {
    encoder.start();
    assertThat(encoder.roundest(9, 23)).isEqualTo(16);
    assertThat(encoder.roundest(16, 23)).isEqualTo(20);
    assertThat(encoder.roundest(15, 16)).isEqualTo(16);
  }
}
