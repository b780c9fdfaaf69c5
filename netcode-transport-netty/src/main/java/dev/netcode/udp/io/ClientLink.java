package dev.netcode.udp.io;

import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.protocol.ClientCredentials;
import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.PacketFormat;
import io.netty.channel.EventLoopGroup;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A client as the game's thread sees it. A short-lived thread looks the name up and opens the
 * socket, since either would stall a frame or a shared event loop.
 */
public final class ClientLink {
  public final Drops drops = new Drops();

  private final Mailbox inbox = new Mailbox(drops, Drop.RECEIVE_QUEUE_FULL);
  private final long lookupDeadlineNanos;
  private final Thread starter;

  /** Set by whichever comes first: the lookup's end, or the game giving up on it. */
  private final AtomicBoolean lookupSettled = new AtomicBoolean();

  private volatile @Nullable ClientSocket socket;
  private volatile @Nullable Disconnect startFailure;
  private @Nullable Receiver receiver;
  private ConnectionState shownState = ConnectionState.CONNECTING;
  private boolean lookupAbandoned;
  private boolean released;

  public ClientLink(
      Resolver resolver,
      ClientCredentials settings,
      @Nullable InetSocketAddress local,
      @Nullable EventLoopGroup shared) {
    lookupDeadlineNanos = System.nanoTime() + settings.session.timeout().toNanos();
    starter = new Thread(() -> start(resolver, settings, local, shared), "netcode-udp-connect");
    starter.setDaemon(true);
    starter.start();
  }

  /** Returns the state. It shows a close only after a poll has given the reason. */
  public ConnectionState state() {
    ClientSocket current = socket;
    if (current != null && !isEnded()) {
      ConnectionState live = current.endpoint.state();
      shownState = live == ConnectionState.CLOSED ? shownState : live;
    }
    return shownState;
  }

  public boolean isRelayed() {
    ClientSocket current = socket;
    return current != null && current.traversal != null && current.traversal.isRelayed();
  }

  public void poll(Receiver receiver) {
    this.receiver = receiver;
    Disconnect failure = startFailure;
    if (socket != null) {
      inbox.deliver();
    } else if (failure != null) {
      end(failure);
    } else if (System.nanoTime() - lookupDeadlineNanos >= 0 && abandonLookup()) {
      end(new Disconnect(Reason.UNKNOWN_HOST, "The server's name did not resolve in time"));
    }
  }

  public void send(byte[] payload, int length) {
    SendQueue.checkPayload(payload, length, PacketFormat.MAX_PAYLOAD_BYTES);
    ClientSocket current = socket;
    if (current != null && state() == ConnectionState.CONNECTED) {
      current.outbox.send(current.toServer, payload, length);
    }
  }

  public void flush() {
    ClientSocket current = socket;
    if (current != null) {
      current.outbox.flush();
    }
  }

  public void close() {
    if (released) {
      return;
    }
    released = true;
    shownState = ConnectionState.CLOSED;
    // Java cannot interrupt a lookup, so a slow one is left to end by itself.
    IoLoop.join(starter, abandonLookup() ? 50 : IoLoop.JOIN_MILLIS);
    ClientSocket current = socket;
    if (current != null) {
      current.close();
    }
  }

  private void start(
      Resolver resolver,
      ClientCredentials settings,
      @Nullable InetSocketAddress local,
      @Nullable EventLoopGroup shared) {
    try {
      List<InetSocketAddress> servers = resolver.resolve();
      if (lookupSettled.compareAndSet(false, true)) {
        Receiver game = inbox.receiverFor(this::deliver, this::end);
        socket = new ClientSocket(settings, servers, local, shared, game, inbox, drops);
      }
    } catch (UnknownHostException e) {
      startFailure =
          new Disconnect(
              Reason.UNKNOWN_HOST,
              "Cannot resolve "
                  + e.getMessage()
                  + ". Check the name, and give the port apart from it");
    } catch (IOException | RuntimeException | LinkageError e) {
      // A class that a shrinker has broken fails to initialize, and only the cause says why.
      Throwable why =
          e instanceof ExceptionInInitializerError && e.getCause() != null ? e.getCause() : e;
      startFailure = new Disconnect(Reason.ERROR, why.toString());
    }
  }

  private boolean abandonLookup() {
    lookupAbandoned |= lookupSettled.compareAndSet(false, true);
    return lookupAbandoned;
  }

  private void deliver(byte[] bytes, int offset, int length, long arrivalNanos) {
    if (!isEnded() && receiver != null) {
      receiver.received(bytes, offset, length, arrivalNanos);
    }
  }

  private void end(Disconnect why) {
    if (!isEnded() && receiver != null) {
      shownState = ConnectionState.CLOSED;
      receiver.closed(why);
    }
  }

  private boolean isEnded() {
    return shownState == ConnectionState.CLOSED;
  }
}
