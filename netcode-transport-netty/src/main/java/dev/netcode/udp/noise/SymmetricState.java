package dev.netcode.udp.noise;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.netcode.udp.noise.KeyExchange.SessionKeys;
import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.crypto.Mac;
import org.jspecify.annotations.Nullable;

/** Noise's transcript hash and chaining key. NX uses each handshake key once, so nonces are 0. */
final class SymmetricState {
  private byte[] hash =
      Arrays.copyOf("Noise_NX_25519_AESGCM_SHA256".getBytes(US_ASCII), Hashes.BYTES);
  private byte[] chainingKey = hash;

  byte[] hash() {
    return hash;
  }

  void mixHash(byte[] data) {
    hash = Hashes.sha256(hash, data);
  }

  /** MixKey, then EncryptAndHash. */
  byte[] mixAndEncrypt(byte[] sharedSecret, byte[] plain) {
    byte[] packet = Arrays.copyOf(hash, Hashes.BYTES + plain.length + CipherState.TAG_BYTES);
    mixKey(sharedSecret).seal(0, packet, Hashes.BYTES, plain, 0, plain.length);
    byte[] sealed = Arrays.copyOfRange(packet, Hashes.BYTES, packet.length);
    mixHash(sealed);
    return sealed;
  }

  /** MixKey, then DecryptAndHash. Returns null if there is no secret or the tag is wrong. */
  byte @Nullable [] mixAndDecrypt(byte @Nullable [] sharedSecret, byte[] sealed) {
    if (sharedSecret == null) {
      return null;
    }
    byte[] packet = ByteBuffer.allocate(Hashes.BYTES + sealed.length).put(hash).put(sealed).array();
    // A provider may ask for room for the tag as well, as Cipher.getOutputSize allows.
    byte[] plain = new byte[sealed.length];
    mixHash(sealed);
    int length = mixKey(sharedSecret).open(0, packet, Hashes.BYTES, packet.length, plain);
    return length < 0 ? null : Arrays.copyOf(plain, length);
  }

  SessionKeys split(boolean initiator) {
    CipherState second = mixKey(new byte[0]);
    CipherState first = new AesGcmCipher(chainingKey);
    return initiator ? new SessionKeys(first, second) : new SessionKeys(second, first);
  }

  /** HKDF with two outputs: the next chaining key, and the key returned. */
  private CipherState mixKey(byte[] material) {
    Mac expand = Hashes.hmac(Hashes.hmac(chainingKey).doFinal(material));
    chainingKey = expand.doFinal(new byte[] {1});
    expand.update(chainingKey);
    return new AesGcmCipher(expand.doFinal(new byte[] {2}));
  }
}
