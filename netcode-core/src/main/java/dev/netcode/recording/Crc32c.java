package dev.netcode.recording;

import java.lang.reflect.Constructor;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/** The CRC-32C of RFC 3720, for platforms such as Android API 26 that lack the JDK's. */
final class Crc32c implements Checksum {
  /** Castagnoli's polynomial, with its bits reversed. */
  private static final int POLYNOMIAL = 0x82F63B78;

  private static final int[] REMAINDERS = remainders();
  private static final @Nullable Constructor<? extends Checksum> PLATFORM = findPlatform();

  private int remainder = -1;

  /** Prefers the platform's own, which uses the processor's instruction and is far faster. */
  static Checksum create() {
    try {
      return PLATFORM == null ? new Crc32c() : PLATFORM.newInstance();
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException("The platform's CRC32C cannot be constructed.", failure);
    }
  }

  @Override
  public void update(int value) {
    remainder = REMAINDERS[(remainder ^ value) & 0xFF] ^ (remainder >>> Byte.SIZE);
  }

  @Override
  public void update(byte[] bytes, int offset, int length) {
    for (int index = offset; index < offset + length; index++) {
      update(bytes[index]);
    }
  }

  @Override
  public long getValue() {
    return ~remainder & 0xFFFFFFFFL;
  }

  @Override
  public void reset() {
    remainder = -1;
  }

  private static int[] remainders() {
    int[] table = new int[1 << Byte.SIZE];
    for (int value = 0; value < table.length; value++) {
      int rest = value;
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        rest = (rest >>> 1) ^ ((rest & 1) * POLYNOMIAL);
      }
      table[value] = rest;
    }
    return table;
  }

  private static @Nullable Constructor<? extends Checksum> findPlatform() {
    try {
      return Class.forName("java.util.zip.CRC32C").asSubclass(Checksum.class).getConstructor();
    } catch (ReflectiveOperationException missing) {
      return null;
    }
  }
}
