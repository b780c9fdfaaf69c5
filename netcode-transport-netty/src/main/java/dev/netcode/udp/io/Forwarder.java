package dev.netcode.udp.io;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import java.util.function.Consumer;

/** Receives on the I/O thread, for a recipient on the game's thread. */
record Forwarder(Mailbox inbox, Recipient recipient, Consumer<Disconnect> onClosed)
    implements Receiver {
  @Override
  public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
    inbox.staged().add(recipient, bytes, offset, length, arrivalNanos);
  }

  @Override
  public void closed(Disconnect why) {
    inbox.staged().addEvent(() -> onClosed.accept(why));
  }
}
