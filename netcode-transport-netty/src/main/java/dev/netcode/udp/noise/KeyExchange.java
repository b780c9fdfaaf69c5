package dev.netcode.udp.noise;

import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * One end's part in the two messages that agree on a connection's keys. The client's request is its
 * {@link #publicKey}, the server calls {@link #respond}, and the client calls {@link #finish}.
 * Whatever runs on a socket uses {@link NxHandshake}.
 */
public interface KeyExchange {
  byte[] publicKey();

  /** Answers a request with a payload for the client. Returns null if the request is unusable. */
  @Nullable Result respond(byte[] prologue, byte[] request, Random random, byte[] payload);

  /** Reads the server's response. Returns null if it is not authentic. */
  @Nullable Result finish(byte[] prologue, byte[] response);

  /** One end's ciphers after a handshake. */
  record SessionKeys(CipherState sending, CipherState receiving) {}

  /** A finished handshake, as either end sees it. */
  final class Result {
    public final byte[] response;
    public final byte[] responderKey;
    public final byte[] payload;
    public final byte[] hash;
    public final SessionKeys keys;

    public Result(
        byte[] response, byte[] responderKey, byte[] payload, byte[] hash, SessionKeys keys) {
      this.response = response;
      this.responderKey = responderKey;
      this.payload = payload;
      this.hash = hash;
      this.keys = keys;
    }
  }
}
