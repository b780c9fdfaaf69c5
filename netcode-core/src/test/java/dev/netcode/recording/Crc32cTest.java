package dev.netcode.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.junit.jupiter.api.Test;

class Crc32cTest {
  @Test
  void theFallbackAgreesWithTheJdk() {
    byte[] bytes = new byte[2_000];
    new Random(1).nextBytes(bytes);
    Checksum fallback = new Crc32c();
    for (int length = 0; length < 1_900; length += 19) {
      Checksum jdk = new CRC32C();
      fallback.reset();
      for (Checksum sum : new Checksum[] {jdk, fallback}) {
        sum.update(bytes, 0, 12);
        sum.update(bytes, 37, length);
      }
      assertThat(fallback.getValue()).isEqualTo(jdk.getValue());
    }
  }

  @Test
  void aDesktopUsesTheJdks() {
    assertThat(Crc32c.create()).isInstanceOf(CRC32C.class);
  }
}
