package dev.netcode.udp;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.netcode.transport.Admission;
import dev.netcode.udp.noise.Hashes;
import dev.netcode.udp.protocol.InviteContent;
import io.netty.buffer.ByteBufUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.concurrent.CompletableFuture;

/**
 * A player's secret, with which a host knows them again without a matchmaker. Each host gets a
 * different credential from it, so no host can pose as the player elsewhere. Immutable.
 */
public final class PlayerKey {
  private static final int IDENTITY_BYTES = 16;

  private final byte[] secret;

  private PlayerKey(byte[] secret) {
    this.secret = secret;
  }

  /** Makes a key that is stored nowhere. */
  public static PlayerKey generate() {
    byte[] secret = new byte[Hashes.BYTES];
    new SecureRandom().nextBytes(secret);
    return new PlayerKey(secret);
  }

  /**
   * Reads a key file, after creating it for its owner alone if it is missing.
   *
   * @throws UncheckedIOException if it cannot be created, is not a player's key file, or is open to
   *     every user
   */
  public static PlayerKey loadOrCreate(Path file) {
    try {
      if (!Files.exists(file)) {
        KeyFile.PLAYER.createIfAbsent(file, generate().secret);
      }
      return new PlayerKey(KeyFile.PLAYER.read(file));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot load or create the player key " + file + ": " + e, e);
    }
  }

  /**
   * Returns an admission that lets everyone in, and gives each key its own identity. That stays the
   * same for as long as the host keeps its {@link ServerKey}. A client without a key has none.
   */
  public static Admission admission() {
    return credential ->
        CompletableFuture.completedFuture(
            new Admission.Accept(
                credential.length == 0
                    ? ""
                    : ByteBufUtil.hexDump(Hashes.sha256(credential), 0, IDENTITY_BYTES)));
  }

  /**
   * Only as much of the pin counts as an invite holds, so that both ways of joining give one
   * identity.
   */
  byte[] credentialFor(String pin) {
    String server = pin.substring(0, Math.min(pin.length(), 2 * InviteContent.PIN_BYTES));
    return Hashes.hmac(secret).doFinal(("netcode-player" + server).getBytes(US_ASCII));
  }
}
