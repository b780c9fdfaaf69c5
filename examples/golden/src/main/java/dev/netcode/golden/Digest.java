package dev.netcode.golden;

import dev.netcode.schema.Layout;

/** A hash of exact bits. Platforms differ in {@code hashCode} and in how they print a float. */
final class Digest {
  private long hash;

  Digest add(long value) {
    hash = (Long.rotateLeft(hash, 29) ^ value) * 0x9e3779b97f4a7c15L + 1;
    return this;
  }

  Digest addBytes(byte[] bytes, int length) {
    for (int index = 0; index < length; index++) {
      add(bytes[index]);
    }
    return this;
  }

  <S> Digest addState(S state) {
    Layout<S> layout = Zoo.GAME.catalog().kindOf(state).schema().whole().exact();
    long[] lanes = new long[layout.size()];
    layout.pack(state, lanes, 0);
    for (long lane : lanes) {
      add(lane);
    }
    return this;
  }

  @Override
  public String toString() {
    return Integer.toHexString((int) (hash >>> 32));
  }
}
