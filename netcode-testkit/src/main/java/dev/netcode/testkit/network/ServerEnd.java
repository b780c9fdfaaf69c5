package dev.netcode.testkit.network;

import dev.netcode.transport.Connection;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Receiver;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The server's end of a virtual connection. The server learns of it in the second round trip. */
final class ServerEnd extends ConnectionEnd implements Connection {
  private final VirtualServer server;
  private final ClientEnd client;
  private final int id;
  private final byte[] credential;
  private @Nullable Receiver receiver;
  private boolean established;
  private boolean accepted;
  private boolean awaitsPoll;
  private boolean awaitsFlush;

  ServerEnd(VirtualNetwork network, VirtualPath down, ClientEnd client, int id, byte[] credential) {
    super(network, network.server().clock(), down);
    this.server = network.server();
    this.client = client;
    this.id = id;
    this.credential = credential.clone();
  }

  @Override
  public byte[] credential() {
    return credential.clone();
  }

  @Override
  public String address() {
    return "virtual-client-" + id;
  }

  @Override
  public void send(byte[] payload, int length) {
    super.send(payload, length);
    if (!awaitsFlush) {
      awaitsFlush = true;
      server.unflushed.addLast(this);
    }
  }

  void answerHello() {
    if (!server.isClosed()) {
      outgoing.signal(client::takeCookie);
    }
  }

  void answerHandshake() {
    if (!server.isClosed() && state() == ConnectionState.CONNECTING) {
      established = true;
      server.open.add(this);
      hear();
      start();
      onDeliverable();
    }
  }

  void flushQueued() {
    awaitsFlush = false;
    flush();
  }

  void poll(Function<Connection, Receiver> acceptor) {
    awaitsPoll = false;
    try {
      if (!accepted) {
        receiver = acceptor.apply(this);
        accepted = true;
      }
      if (receiver != null) {
        deliverTo(receiver);
      }
    } finally {
      forgetReceiverIfDone();
      if (hasDeliverable()) {
        onDeliverable();
      }
    }
  }

  @Override
  ConnectionEnd peer() {
    return client;
  }

  @Override
  void onDeliverable() {
    if (established && !awaitsPoll) {
      awaitsPoll = true;
      server.unpolled.addLast(this);
    }
  }

  @Override
  void onOverflow() {
    server.overflows++;
  }

  @Override
  void onEnded() {
    server.open.remove(this);
    forgetReceiverIfDone();
  }

  /** A test may keep the client, which must not keep what served it on the server. */
  private void forgetReceiverIfDone() {
    if (state() == ConnectionState.CLOSED && !hasDeliverable()) {
      receiver = null;
    }
  }
}
