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

  /** The invite that the client joins by, or null. */
  public final @Nullable InviteContent invite;

  public ClientCredentials(SessionSettings session, @Nullable String pin, byte[] credential) {
    this(session, pin, credential, null);
  }

  /** Takes the pin from an invite, and puts its password before the credential. */
  public static ClientCredentials invited(
      SessionSettings session, InviteContent invite, byte[] credential) {
    SessionSettings.requireBetween(
        "With an invite, the credential's length in bytes",
        credential.length,
        0,
        PacketFormat.MAX_CREDENTIAL_BYTES - Long.BYTES);
    return new ClientCredentials(session, invite.pin(), invite.credential(credential), invite);
  }

  private ClientCredentials(
      SessionSettings session,
      @Nullable String pin,
      byte[] credential,
      @Nullable InviteContent invite) {
    this.invite = invite;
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
