package dev.netcode.server;

import dev.netcode.transport.Connection;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;

/** Stands in for a connection that has ended, so that the real one can be collected. */
record NoConnection(String address) implements Connection {
  @Override
  public byte[] credential() {
    return new byte[0];
  }

  @Override
  public ConnectionState state() {
    return ConnectionState.CLOSED;
  }

  @Override
  public void send(byte[] payload, int length) {}

  @Override
  public void close(Disconnect why) {}
}
