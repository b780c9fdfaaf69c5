package dev.netcode.udp.noise;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * The Noise NX handshake, whose pattern is {@code -> e; <- e, ee, s, es}. The first message is the
 * initiator's ephemeral key followed by a plain payload. Neither step changes any state, so a
 * genuine message still works after a forged one.
 */
public final class NxHandshake implements KeyExchange {
  private static final int STATIC_END = 2 * DhKey.BYTES + CipherState.TAG_BYTES;

  /** What the second message adds to its payload. */
  public static final int RESPONSE_OVERHEAD_BYTES = STATIC_END + CipherState.TAG_BYTES;

  private final DhKey key;

  /** Takes a server's long-lived key, or the ephemeral key of a client's one attempt. */
  public NxHandshake(DhKey key) {
    this.key = key;
  }

  @Override
  public byte[] publicKey() {
    return key.publicKey();
  }

  @Override
  public @Nullable Result respond(byte[] prologue, byte[] request, Random random, byte[] payload) {
    return respond(prologue, request, key, DhKey.generate(random), payload);
  }

  @Override
  public @Nullable Result finish(byte[] prologue, byte[] response) {
    return finish(prologue, key.publicKey(), key, response);
  }

  /** Answers the first message, or returns null if its key is unusable. */
  public static @Nullable Result respond(
      byte[] prologue, byte[] request, DhKey identity, DhKey ephemeral, byte[] payload) {
    byte[] remote = Arrays.copyOf(request, DhKey.BYTES);
    byte[] ee = ephemeral.agree(remote);
    byte[] es = identity.agree(remote);
    if (ee == null || es == null) {
      return null;
    }
    SymmetricState state = transcript(prologue, request, ephemeral.publicKey());
    byte[] response =
        ByteBuffer.allocate(RESPONSE_OVERHEAD_BYTES + payload.length)
            .put(ephemeral.publicKey())
            .put(state.mixAndEncrypt(ee, identity.publicKey()))
            .put(state.mixAndEncrypt(es, payload))
            .array();
    return new Result(response, identity.publicKey(), payload, state.hash(), state.split(false));
  }

  /** Reads the second message, or returns null if it is not authentic. */
  public static @Nullable Result finish(
      byte[] prologue, byte[] request, DhKey ephemeral, byte[] response) {
    if (response.length < RESPONSE_OVERHEAD_BYTES) {
      return null;
    }
    byte[] remote = Arrays.copyOf(response, DhKey.BYTES);
    SymmetricState state = transcript(prologue, request, remote);
    byte[] responderKey =
        state.mixAndDecrypt(
            ephemeral.agree(remote), Arrays.copyOfRange(response, DhKey.BYTES, STATIC_END));
    if (responderKey == null) {
      return null;
    }
    byte[] payload =
        state.mixAndDecrypt(
            ephemeral.agree(responderKey),
            Arrays.copyOfRange(response, STATIC_END, response.length));
    return payload == null
        ? null
        : new Result(response, responderKey, payload, state.hash(), state.split(true));
  }

  private static SymmetricState transcript(
      byte[] prologue, byte[] request, byte[] responderEphemeral) {
    SymmetricState state = new SymmetricState();
    state.mixHash(prologue);
    state.mixHash(Arrays.copyOf(request, DhKey.BYTES));
    state.mixHash(Arrays.copyOfRange(request, DhKey.BYTES, request.length));
    state.mixHash(responderEphemeral);
    return state;
  }
}
