package dev.netcode.udp.noise;

/** Authenticated encryption of the packets that travel in one direction, with explicit nonces. */
public interface CipherState {
  int TAG_BYTES = 16;

  /**
   * Appends ciphertext and tag to the header that starts the packet, and authenticates the header.
   *
   * @return the packet's length
   */
  int seal(long nonce, byte[] packet, int headerBytes, byte[] plain, int offset, int length);

  /**
   * Reverses {@link #seal}. The packet holds at least the header and a tag.
   *
   * @return the plaintext's length, or -1 if the packet is not authentic
   */
  int open(long nonce, byte[] packet, int headerBytes, int packetBytes, byte[] plain);
}
