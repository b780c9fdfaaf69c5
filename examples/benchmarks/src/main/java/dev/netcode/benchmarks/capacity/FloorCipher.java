package dev.netcode.benchmarks.capacity;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** AES-256-GCM for one direction of one client. A header holds the client's number and a nonce. */
final class FloorCipher {
  static final int HEADER_BYTES = 8;
  static final int TAG_BYTES = 16;

  private final int client;
  private final int mode;
  private final SecretKeySpec key;
  private final Cipher cipher;
  private int nonce;

  FloorCipher(int client, int mode) {
    this.client = client;
    this.mode = mode;
    key = new SecretKeySpec(ByteBuffer.allocate(32).putInt(client).array(), "AES");
    try {
      cipher = Cipher.getInstance("AES/GCM/NoPadding");
    } catch (GeneralSecurityException missing) {
      throw new IllegalStateException(missing);
    }
  }

  /** Returns the length of the packet. */
  int seal(byte[] plain, byte[] packet) {
    ByteBuffer.wrap(packet).putInt(client).putInt(++nonce);
    return HEADER_BYTES + run(packet, plain, 0, plain.length, packet, HEADER_BYTES);
  }

  void open(byte[] packet, int length, byte[] plain) {
    run(packet, packet, HEADER_BYTES, length - HEADER_BYTES, plain, 0);
  }

  private int run(byte[] header, byte[] source, int offset, int length, byte[] target, int start) {
    byte[] iv = new byte[12];
    System.arraycopy(header, 0, iv, 0, HEADER_BYTES);
    try {
      cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, iv));
      cipher.updateAAD(header, 0, HEADER_BYTES);
      return cipher.doFinal(source, offset, length, target, start);
    } catch (GeneralSecurityException forged) {
      throw new IllegalStateException(forged);
    }
  }
}
