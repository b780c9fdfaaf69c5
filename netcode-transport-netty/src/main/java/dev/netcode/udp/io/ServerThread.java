package dev.netcode.udp.io;

import dev.netcode.transport.Disconnect;
import dev.netcode.udp.protocol.DrivenEndpoint;
import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.Shard;
import io.netty.channel.socket.DatagramChannel;

/** One I/O thread of a server: its endpoint, and its mailboxes to and from the game's thread. */
final class ServerThread {
  private static final int INBOX_COST_PER_CONNECTION = 256 * 1024;

  /** What the I/O threads tell their server. They may call it at the same time. */
  interface Listener {
    /** Returns what takes the new connections of one thread. */
    ServerProtocol.Arrivals arrivalsAt(ServerThread thread);

    void socketLost(ServerThread thread, Disconnect why);
  }

  /** What all the threads of a server have in common. */
  record Setup(ServerProtocol protocol, int maxMailboxCost, Drops drops, Listener listener) {}

  final IoLoop io;
  final DatagramChannel channel;
  final Mailbox inbox;
  final EndpointDriver driver;
  final SendQueue outbox;

  private final Setup setup;
  private final DrivenEndpoint endpoint;

  ServerThread(IoLoop io, DatagramChannel channel, Shard shard, Setup setup) {
    this.io = io;
    this.channel = channel;
    this.setup = setup;
    Drops drops = setup.drops();
    inbox = new Mailbox(drops, Drop.RECEIVE_QUEUE_FULL);
    ChannelSink sink = new ChannelSink(channel, drops);
    endpoint =
        setup
            .protocol()
            .newEndpoint(channel, sink, shard, setup.listener().arrivalsAt(this), drops);
    driver =
        new EndpointDriver(
            io,
            channel,
            sink,
            endpoint,
            drops,
            this::publishInbox,
            why -> setup.listener().socketLost(this, why));
    outbox = new SendQueue(driver, drops, setup.maxMailboxCost());
  }

  HandoffQueue newHandoffQueue() {
    return new HandoffQueue(driver, setup.drops());
  }

  private void publishInbox() {
    long wanted = (endpoint.connections() + 1L) * INBOX_COST_PER_CONNECTION;
    inbox.publish((int) Math.min(setup.maxMailboxCost(), wanted));
  }
}
