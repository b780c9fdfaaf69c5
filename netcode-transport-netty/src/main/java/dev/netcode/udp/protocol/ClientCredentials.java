package dev.netcode.udp.protocol;

import org.jspecify.annotations.Nullable;

/**
 * A client's settings, the server fingerprint that it pins and the credential that it presents. A
 * credential requires a pin.
 */
public final class ClientCredentials {
  public final SessionSettings session;
  final @Nullable String pin;
  final byte[] credential;

  public ClientCredentials(SessionSettings session, @Nullable String pin, byte[] credential) {
    SessionSettings.requireBetween(
        "The credential's length in bytes",
        credential.length,
        0,
        PacketFormat.MAX_CREDENTIAL_BYTES);
    if (credential.length > 0 && pin == null) {
      throw new IllegalStateException(
          "A credential needs a pin, or anyone posing as the server could take it. Give the server"
              + " a lasting key with key(ServerKey.loadOrCreate(path)), and pass its fingerprint()"
              + " to this builder's pin(...)");
    }
    this.session = session;
    this.pin = pin;
    this.credential = credential.clone();
  }
}
