package dev.netcode.udp.io;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.noise.NxHandshake;
import dev.netcode.udp.protocol.Acceptor;
import dev.netcode.udp.protocol.DatagramSink;
import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.ServerEndpoint;
import dev.netcode.udp.protocol.SessionSettings;
import dev.netcode.udp.protocol.Shard;
import dev.netcode.udp.protocol.UdpSession;
import io.netty.channel.socket.DatagramChannel;
import java.security.SecureRandom;
import java.util.function.UnaryOperator;

/** One I/O thread of a server: its endpoint, and its mailboxes to and from the game's thread. */
final class ServerThread {
  private static final int INBOX_COST_PER_CONNECTION = 256 * 1024;

  /** What the I/O threads tell their server. They may call it at the same time. */
  interface Listener {
    /** Returns false while too many connections wait for the game to notice them. */
    boolean hasRoom();

    Receiver accept(ServerThread thread, UdpSession session, byte[] credential);

    void socketLost(ServerThread thread, Disconnect why);
  }

  /** What all the threads of a server have in common. */
  record Setup(
      DhKey key,
      SessionSettings settings,
      int maxMailboxCost,
      Drops drops,
      Listener listener,
      UnaryOperator<DatagramSink> layer) {}

  final IoLoop io;
  final DatagramChannel channel;
  final Mailbox inbox;
  final EndpointDriver driver;
  final SendQueue outbox;

  private final Setup setup;
  private final ServerEndpoint endpoint;

  ServerThread(IoLoop io, DatagramChannel channel, Shard shard, Setup setup) {
    this.io = io;
    this.channel = channel;
    this.setup = setup;
    Drops drops = setup.drops();
    inbox = new Mailbox(drops, Drop.RECEIVE_QUEUE_FULL);
    ChannelSink sink = new ChannelSink(channel, drops);
    endpoint =
        new ServerEndpoint(
            new NxHandshake(setup.key()),
            setup.settings(),
            shard,
            new ForwardingAcceptor(),
            setup.layer().apply(sink),
            drops,
            new SecureRandom(),
            System.nanoTime());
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

  private final class ForwardingAcceptor implements Acceptor {
    @Override
    public boolean hasRoom() {
      return setup.listener().hasRoom();
    }

    @Override
    public Receiver accept(UdpSession session, byte[] credential) {
      return setup.listener().accept(ServerThread.this, session, credential);
    }
  }
}
