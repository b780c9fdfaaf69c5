package dev.netcode.udp.protocol;

import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.noise.KeyExchange;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * The client's half of the handshake, and its session. Replies are matched by token or id and never
 * by sender, because a server with several addresses may answer from any of them.
 */
public final class ClientEndpoint extends Endpoint {
  private final ClientCredentials credentials;
  private final List<InetSocketAddress> addresses;
  private final Receiver receiver;
  private final KeyExchange keyExchange;
  private final long startNanos;

  /** The hello to address i carries this token plus i, so a reply shows which address works. */
  private final long firstToken;

  private int addressIndex = -1;

  /** The INIT packet, which exists once the server has sent a cookie. */
  private byte @Nullable [] init;

  private long retryNanos;
  private volatile @Nullable UdpClientSession session;
  private volatile boolean abandoned;

  public ClientEndpoint(
      KeyExchange keyExchange,
      ClientCredentials credentials,
      List<InetSocketAddress> addresses,
      Receiver receiver,
      DatagramSink sink,
      Drops drops,
      Random random,
      long startNanos) {
    super(credentials.session, sink, drops, random, startNanos);
    this.credentials = credentials;
    this.addresses = addresses;
    this.receiver = receiver;
    this.startNanos = startNanos;
    retryNanos = startNanos;
    this.keyExchange = keyExchange;
    firstToken = random.nextLong();
  }

  /** Returns the state. Any thread may call this. */
  public ConnectionState state() {
    UdpClientSession current = session;
    if (current != null) {
      return current.state();
    }
    return abandoned ? ConnectionState.CLOSED : ConnectionState.CONNECTING;
  }

  /** Returns the session, or null until the keys are agreed. */
  public @Nullable UdpSession session() {
    return session;
  }

  /** Sends the game's datagram, if connected. */
  public void send(byte[] payload, int offset, int length) {
    UdpClientSession current = session;
    if (current != null) {
      current.send(payload, offset, length);
    }
  }

  @Override
  public void shutDown(Disconnect why, long nowNanos) {
    abandoned = true;
    if (session != null) {
      session.close(why, nowNanos);
    }
  }

  @Override
  public boolean isIdle() {
    return session == null || session.isFinished();
  }

  @Override
  void receiveSealed(byte[] packet, int length, InetSocketAddress from, long nowNanos) {
    UdpClientSession current = session;
    if (current == null || current.id != PacketFormat.connectionId(packet)) {
      drops.count(Drop.UNKNOWN_CONNECTION);
    } else {
      current.receive(packet, length, from, nowNanos);
    }
  }

  @Override
  void receiveHandshake(byte[] packet, int length, InetSocketAddress from, long nowNanos) {
    int type = PacketFormat.type(packet);
    long index = PacketFormat.token(packet) - firstToken;
    boolean ours = init == null ? index >= 0 && index < addresses.size() : index == addressIndex;
    if (!ours) {
      drops.count(Drop.UNKNOWN_CONNECTION);
    } else if (session != null || abandoned) {
      drops.count(Drop.REPLAYED);
    } else if (PacketFormat.version(packet) != PacketFormat.PROTOCOL_VERSION) {
      takeOtherVersion(packet);
    } else if (type == PacketFormat.COOKIE && length == PacketFormat.HELLO_BYTES) {
      takeCookie(
          (int) index, PacketFormat.longAt(packet, PacketFormat.HANDSHAKE_HEADER_BYTES), nowNanos);
    } else if (type == PacketFormat.RESPONSE && length == PacketFormat.INIT_BYTES && init != null) {
      takeResponse(
          Arrays.copyOfRange(packet, PacketFormat.HANDSHAKE_HEADER_BYTES, length), nowNanos);
    } else {
      drops.count(Drop.MALFORMED);
    }
  }

  @Override
  void runTimers(long nowNanos) {
    if (state() != ConnectionState.CONNECTING) {
      if (session != null) {
        session.runTimers(nowNanos);
      }
    } else if (traversal instanceof GuestTraversal guest && guest.failure(nowNanos) != null) {
      Disconnect why = Objects.requireNonNull(guest.failure(nowNanos));
      abandon(why.reason(), why.detail());
    } else if (nowNanos - startNanos >= settings.timeout().toNanos()) {
      timeOut(nowNanos);
    } else if (nowNanos - retryNanos >= 0) {
      sendRequest(nowNanos);
    } else {
      wakeBy(retryNanos);
    }
  }

  private void sendRequest(long nowNanos) {
    // After a second, retries slow down and are spread at random, to spare a busy server.
    boolean slow = nowNanos - startNanos >= 10 * RETRY_NANOS;
    retryNanos =
        nowNanos + (slow ? 2 * RETRY_NANOS + (random.nextLong() >>> 1) % RETRY_NANOS : RETRY_NANOS);
    wakeBy(retryNanos);
    if (session != null) {
      session.sendJoin(credentials.credential);
      return;
    }
    byte[] request = init;
    if (request == null) {
      addressIndex = (addressIndex + 1) % addresses.size();
      request =
          PacketFormat.handshake(
                  PacketFormat.HELLO, firstToken + addressIndex, PacketFormat.HELLO_BYTES)
              .array();
    }
    sink.send(request, request.length, addresses.get(addressIndex));
  }

  private void takeOtherVersion(byte[] packet) {
    if (PacketFormat.type(packet) == PacketFormat.VERSION && init == null) {
      abandon(
          Reason.MISMATCH,
          String.format(
              "The server speaks version %d of the UDP protocol, and this client version %d",
              PacketFormat.version(packet), PacketFormat.PROTOCOL_VERSION));
    } else {
      drops.count(Drop.WRONG_VERSION);
    }
  }

  private void takeCookie(int index, long cookie, long nowNanos) {
    boolean first = init == null;
    addressIndex = index;
    init = PacketFormat.init(firstToken + index, cookie, keyExchange.publicKey());
    // Only the first cookie is answered at once. Otherwise a server that keeps rejecting cookies
    // would trade packets with this client as fast as the network allows.
    if (first) {
      sendRequest(nowNanos);
    }
  }

  private void takeResponse(byte[] message, long nowNanos) {
    KeyExchange.Result result =
        keyExchange.finish(PacketFormat.prologue(firstToken + addressIndex), message);
    if (result == null) {
      drops.count(Drop.FORGED);
      return;
    }
    String fingerprint = Fingerprints.of(result.responderKey);
    if (credentials.pin != null && !fingerprint.startsWith(credentials.pin)) {
      abandon(
          Reason.WRONG_KEY,
          "The server's fingerprint is " + fingerprint + ", but the pin is " + credentials.pin);
      return;
    }
    assert session == null : "a client has one session";
    UdpClientSession started = new UdpClientSession(result, addresses.get(addressIndex), nowNanos);
    started.deliverTo(receiver);
    session = started;
    sendRequest(nowNanos);
  }

  private void timeOut(long nowNanos) {
    InetSocketAddress server = addresses.get(Math.max(0, addressIndex));
    String detail =
        String.format(
            init == null
                ? "No answer from %s port %d in %d ms. Check that the server runs and that UDP"
                    + " reaches that port"
                : "The handshake with %s port %d did not finish in %d ms",
            server.getHostString(),
            server.getPort(),
            settings.timeoutMillis());
    if (session == null) {
      abandon(Reason.TIMED_OUT, detail);
    } else {
      session.fail(explained(Reason.TIMED_OUT, detail), nowNanos);
    }
  }

  private void abandon(Reason reason, String detail) {
    abandoned = true;
    receiver.closed(explained(reason, detail));
  }

  private Disconnect explained(Reason reason, String detail) {
    Disconnect why = new Disconnect(reason, detail);
    return traversal instanceof GuestTraversal guest ? guest.explain(why) : why;
  }

  /** The client's side of a session: it asks to join, and answers challenges. */
  private final class UdpClientSession extends UdpSession {
    private final int serverTimeoutMillis;

    UdpClientSession(KeyExchange.Result handshake, InetSocketAddress server, long nowNanos) {
      super(
          ClientEndpoint.this,
          PacketFormat.intAt(handshake.payload, 0),
          handshake.keys,
          server,
          nowNanos);
      serverTimeoutMillis = PacketFormat.intAt(handshake.payload, 4);
    }

    void sendJoin(byte[] credential) {
      ByteBuffer body = ByteBuffer.allocate(PacketFormat.JOIN_PREFIX_BYTES + credential.length);
      seal(PacketFormat.JOIN, body.putLong(settings.timeoutMillis()).put(credential).array(), peer);
    }

    @Override
    void authenticated(int type, int number, int bodyBytes, InetSocketAddress from, long nowNanos) {
      if (type == PacketFormat.CHALLENGE) {
        seal(PacketFormat.ANSWER, Arrays.copyOf(plain, Long.BYTES), peer);
      } else if (state() == ConnectionState.CONNECTING) {
        establish(serverTimeoutMillis, nowNanos);
      }
    }

    @Override
    protected boolean pingsWhileReconnecting() {
      return true;
    }
  }
}
