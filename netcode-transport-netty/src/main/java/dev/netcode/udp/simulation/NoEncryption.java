package dev.netcode.udp.simulation;

import dev.netcode.udp.noise.CipherState;
import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.noise.KeyExchange;
import dev.netcode.udp.noise.NxHandshake;
import java.util.Arrays;
import java.util.Random;

/**
 * A key exchange and cipher that produce packets of the real sizes, and protect nothing. Real key
 * agreement would cost more than the rest of a short simulated match. This class is private to its
 * package, so that no code that owns a socket can use it.
 */
final class NoEncryption implements KeyExchange, CipherState {
  @Override
  public byte[] publicKey() {
    return new byte[DhKey.BYTES];
  }

  @Override
  public Result respond(byte[] prologue, byte[] request, Random random, byte[] payload) {
    return finish(
        prologue, Arrays.copyOf(payload, payload.length + NxHandshake.RESPONSE_OVERHEAD_BYTES));
  }

  @Override
  public Result finish(byte[] prologue, byte[] response) {
    byte[] payload = Arrays.copyOf(response, response.length - NxHandshake.RESPONSE_OVERHEAD_BYTES);
    return new Result(response, publicKey(), payload, prologue, new SessionKeys(this, this));
  }

  @Override
  public int seal(
      long nonce, byte[] packet, int headerBytes, byte[] plain, int offset, int length) {
    System.arraycopy(plain, offset, packet, headerBytes, length);
    return headerBytes + length + TAG_BYTES;
  }

  @Override
  public int open(long nonce, byte[] packet, int headerBytes, int packetBytes, byte[] plain) {
    int length = packetBytes - headerBytes - TAG_BYTES;
    System.arraycopy(packet, headerBytes, plain, 0, length);
    return length;
  }
}
