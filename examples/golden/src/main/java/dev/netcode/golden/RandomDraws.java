package dev.netcode.golden;

import dev.netcode.game.PortableRandom;

/** Makes every draw of {@code step.random()} that all platforms have. */
final class RandomDraws extends PortableRandom {
  private long state;

  @Override
  public long nextLong() {
    state = state * 0x9e3779b97f4a7c15L + 1;
    return state ^ (state >>> 32);
  }

  static Digest digest() {
    PortableRandom random = new RandomDraws();
    Digest digest = new Digest();
    byte[] bytes = new byte[11];
    for (int round = 0; round < 500; round++) {
      random.nextBytes(bytes);
      digest.addBytes(bytes, bytes.length).add(random.nextBoolean() ? 1 : 0);
      digest.add(random.nextInt()).add(random.nextInt(64)).add(random.nextInt((1 << 30) + 1));
      digest.add(random.nextInt(-5, 1_000)).add(random.nextInt(-9, Integer.MAX_VALUE));
      digest.add(random.nextLong(1L << 40)).add(random.nextLong((1L << 62) + 1));
      digest.add(random.nextLong(-5, 1_000)).add(random.nextLong(-9, Long.MAX_VALUE));
      digest.add(random.ints(3, 1, 7).sum()).add(random.longs(3, 1, 7).sum());
      digest.add(random.ints(2).sum()).add(random.longs(2).sum());
      double[] reals = {
        random.nextFloat(),
        random.nextFloat(0.3f),
        random.nextFloat(-2.5f, 7.1f),
        random.nextFloat(-16_777_218f, -16_777_216f),
        random.nextFloat(-Float.MAX_VALUE, Float.MAX_VALUE),
        random.nextDouble(),
        random.nextDouble(0.3),
        random.nextDouble(-2.5, 7.1),
        random.nextDouble(1e16, 1e16 + 2),
        random.doubles(1).toArray()[0],
        random.doubles(1, -1, 7).toArray()[0]
      };
      for (double real : reals) {
        digest.add(Double.doubleToLongBits(real));
      }
    }
    return digest;
  }
}
