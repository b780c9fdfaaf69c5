package dev.netcode.udp.noise;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * AES-256-GCM under one key, with explicit nonces. Each key keeps its own {@link Cipher}, because
 * the JDK skips the key schedule only while the key stays the same.
 */
final class AesGcmCipher implements CipherState {

  private final SecretKeySpec key;
  private final Cipher cipher;

  AesGcmCipher(byte[] key) {
    this.key = new SecretKeySpec(key, "AES");
    try {
      cipher = Cipher.getInstance("AES/GCM/NoPadding");
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java runtime lacks AES-GCM", e);
    }
  }

  @Override
  public int seal(
      long nonce, byte[] packet, int headerBytes, byte[] plain, int offset, int length) {
    try {
      start(Cipher.ENCRYPT_MODE, nonce, packet, headerBytes);
      return headerBytes + cipher.doFinal(plain, offset, length, packet, headerBytes);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public int open(long nonce, byte[] packet, int headerBytes, int packetBytes, byte[] plain) {
    try {
      start(Cipher.DECRYPT_MODE, nonce, packet, headerBytes);
      return cipher.doFinal(packet, headerBytes, packetBytes - headerBytes, plain, 0);
    } catch (AEADBadTagException e) {
      return -1;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private void start(int mode, long nonce, byte[] packet, int headerBytes)
      throws GeneralSecurityException {
    // Allocating is faster than keeping an array for each connection, which misses the CPU's cache.
    byte[] iv = ByteBuffer.allocate(12).putLong(4, nonce).array();
    cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * 8, iv));
    cipher.updateAAD(packet, 0, headerBytes);
  }
}
