package dev.netcode.udp;

import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.protocol.Fingerprints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;

/** The secret that identifies a server. Clients pin its {@link #fingerprint()}. Immutable. */
public final class ServerKey {
  private final DhKey pair;

  private ServerKey(DhKey pair) {
    this.pair = pair;
  }

  /** Makes a key that is stored nowhere. */
  public static ServerKey generate() {
    return new ServerKey(DhKey.generate(new SecureRandom()));
  }

  /**
   * Reads a key file. Its owner and its group may have access to it. Other users may only if it is
   * on a read-only mount, as a container's secrets are.
   *
   * @throws UncheckedIOException if it is missing, is not a key file, or is open to every user
   */
  public static ServerKey load(Path file) {
    try {
      return new ServerKey(new DhKey(KeyFile.SERVER.read(file)));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot load the server key: " + e, e);
    }
  }

  /**
   * Reads a key file, after creating it for its owner alone if it is missing. A file is never
   * overwritten or seen half written, and processes that race all get the same key.
   *
   * @throws UncheckedIOException if it cannot be created or {@linkplain #load loaded}
   */
  public static ServerKey loadOrCreate(Path file) {
    if (!Files.exists(file)) {
      try {
        KeyFile.SERVER.createIfAbsent(file, generate().pair.secret());
      } catch (IOException e) {
        throw new UncheckedIOException("Cannot create the server key " + file + ": " + e, e);
      }
    }
    return load(file);
  }

  /** Returns the SHA-256 of the public key, as 64 hexadecimal digits. It is safe to publish. */
  public String fingerprint() {
    return Fingerprints.of(pair.publicKey());
  }

  @Override
  public String toString() {
    return "ServerKey[" + fingerprint() + "]";
  }

  DhKey pair() {
    return pair;
  }
}
