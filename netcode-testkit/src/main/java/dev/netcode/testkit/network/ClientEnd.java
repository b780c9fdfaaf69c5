package dev.netcode.testkit.network;

import dev.netcode.transport.ConnectionState;

/** The client's end of a virtual connection, which drives the handshake's two round trips. */
final class ClientEnd extends ConnectionEnd {
  final ServerEnd server;
  long overflows;

  private boolean hasCookie;

  ClientEnd(
      VirtualNetwork network,
      VirtualClock clock,
      VirtualPath up,
      VirtualPath down,
      int id,
      byte[] credential) {
    super(network, clock, up);
    server = new ServerEnd(network, down, this, id, credential);
  }

  @Override
  ConnectionEnd peer() {
    return server;
  }

  @Override
  void keepAlive() {
    if (state() != ConnectionState.CONNECTING) {
      super.keepAlive();
    } else {
      outgoing.signal(hasCookie ? server::answerHandshake : server::answerHello);
    }
  }

  void takeCookie() {
    if (!hasCookie && state() == ConnectionState.CONNECTING) {
      hasCookie = true;
      keepAlive();
    }
  }

  @Override
  void onDeliverable() {}

  @Override
  void onOverflow() {
    overflows++;
  }
}
