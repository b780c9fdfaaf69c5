package dev.netcode.bits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BitsTest {
  @Test
  void anyMixOfWritesReadsBack() {
    for (int seed = 0; seed < 300; seed++) {
      BitWriter out = new BitWriter();
      Random random = new Random(seed);
      for (int i = 0; i < seed % 40; i++) {
        out.write(random.nextLong(), random.nextInt(65));
        out.writeSigned(random.nextLong() >> (2 + random.nextInt(62)));
        byte[] bytes = new byte[random.nextInt(20)];
        random.nextBytes(bytes);
        out.writeBytes(bytes, 0, bytes.length);
      }
      BitReader in = new BitReader().wrap(out.toByteArray());
      random = new Random(seed);
      for (int i = 0; i < seed % 40; i++) {
        long value = random.nextLong();
        int count = random.nextInt(65);
        assertThat(in.read(count)).isEqualTo(count == 0 ? 0 : value & (-1L >>> (64 - count)));
        assertThat(in.readSigned()).isEqualTo(random.nextLong() >> (2 + random.nextInt(62)));
        byte[] expected = new byte[random.nextInt(20)];
        random.nextBytes(expected);
        byte[] actual = new byte[expected.length];
        in.readBytes(actual, 0, actual.length);
        assertThat(actual).isEqualTo(expected);
      }
      assertThat(in.remainingBits()).isLessThan(8);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 30})
  void bytesPastTheEndAreNeverRead(int arrayLength) {
    byte[] bytes = new byte[arrayLength];
    Arrays.fill(bytes, (byte) -1);
    bytes[1] = 0;
    BitReader in = new BitReader().wrap(bytes, 1, 1);
    assertThat(in.peek()).isZero();
    assertThatThrownBy(in::readUnsigned).isInstanceOf(MalformedException.class);
    assertThatThrownBy(() -> in.read(9)).isInstanceOf(MalformedException.class);
  }
}
