package dev.netcode.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.session.WebFormat;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A page's connection to a {@code WebTransportServer}. It works only in code that TeaVM has
 * compiled. Nothing blocks: watch {@link #state()}, and learn of a failure from {@link #poll}. A
 * browser that lacks a feature is such a failure, and its detail names the feature.
 */
public final class WebTransportClient implements ClientTransport {
  static final int MAX_QUEUED_DATAGRAMS = 1_024;

  private static final long JOIN_TIMEOUT_NANOS = 10_000_000_000L;
  private static final Disconnect LEFT = new Disconnect(Disconnect.Reason.LEFT, "The client left");

  private final Platform platform;
  private final PageSession session;
  private final Queue<Arrival> arrivals = new ArrayDeque<>();
  private final Map<String, Long> drops = new TreeMap<>();
  private @Nullable Disconnect unreportedClose;
  private ConnectionState shownState = ConnectionState.CONNECTING;

  WebTransportClient(Platform platform, byte[] credential, long joinTimeoutNanos) {
    this.platform = platform;
    session = new PageSession(platform, credential, joinTimeoutNanos, () -> drop("malformed"));
    session.deliverTo(new Inbox());
    session.start();
  }

  /**
   * Starts to set up a client.
   *
   * @param host the server's name or address, such as the page's {@code location.hostname}
   * @param port the port of its {@code WebTransportServer}
   */
  public static Builder builder(String host, int port) {
    return new Builder(Target.url(host, port));
  }

  /** Returns the state. It shows a close only after a poll has given the reason. */
  @Override
  public ConnectionState state() {
    if (!isClosed() && session.state() != ConnectionState.CLOSED) {
      shownState = session.state();
    }
    return shownState;
  }

  @Override
  public void poll(Receiver receiver) {
    for (int left = arrivals.size(); left > 0 && !isClosed(); left--) {
      Arrival arrival = arrivals.remove();
      receiver.received(arrival.payload, 0, arrival.payload.length, arrival.nanos);
    }
    if (unreportedClose != null && !isClosed()) {
      shownState = ConnectionState.CLOSED;
      receiver.closed(unreportedClose);
    }
  }

  @Override
  public void send(byte[] payload, int length) {
    Objects.checkFromIndexSize(0, length, payload.length);
    if (length > maxPayloadBytes()) {
      throw new IllegalArgumentException(
          "A datagram holds at most " + maxPayloadBytes() + " bytes, not " + length);
    }
    if (!isClosed()) {
      session.send(payload, 0, length);
    }
  }

  @Override
  public long nanoTime() {
    return platform.nanoTime();
  }

  @Override
  public int maxPayloadBytes() {
    return WebFormat.MAX_PAYLOAD_BYTES;
  }

  /** Does nothing, because the browser takes each datagram as it is sent. */
  @Override
  public void flush() {}

  @Override
  public Map<String, Long> drops() {
    return Map.copyOf(drops);
  }

  /** Tells the server, and returns at once. */
  @Override
  public void close() {
    closeWith(() -> session.shutDown(LEFT, nanoTime()));
  }

  /** Returns at once, since a page cannot wait. The farewell goes on while the page is open. */
  @Override
  public void close(Farewell farewell) {
    closeWith(() -> session.close(LEFT, farewell, nanoTime()));
  }

  private void closeWith(Runnable closeSession) {
    shownState = ConnectionState.CLOSED;
    arrivals.clear();
    closeSession.run();
    session.advance();
  }

  private boolean isClosed() {
    return shownState == ConnectionState.CLOSED;
  }

  private void drop(String cause) {
    drops.merge(cause, 1L, Long::sum);
  }

  /** Keeps what the session receives until the game polls. */
  private final class Inbox implements Receiver {
    @Override
    public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
      if (arrivals.size() == MAX_QUEUED_DATAGRAMS) {
        arrivals.remove();
        drop("receive-queue-full");
      }
      arrivals.add(new Arrival(Arrays.copyOfRange(bytes, offset, offset + length), arrivalNanos));
    }

    @Override
    public void closed(Disconnect why) {
      unreportedClose = why;
    }
  }

  private static final class Arrival {
    final byte[] payload;
    final long nanos;

    Arrival(byte[] payload, long nanos) {
      this.payload = payload;
      this.nanos = nanos;
    }
  }

  /** A client's settings. */
  public static final class Builder {
    private final String url;
    private List<byte[]> hashes = List.of();
    private byte[] credential = new byte[0];

    private Builder(String url) {
      this.url = url;
    }

    /**
     * Accepts only the server whose {@code pin()} this was. Default, and with an empty pin: only a
     * server with a certificate that the browser trusts for that host.
     */
    public Builder pin(String pin) {
      hashes = Target.hashes(pin);
      return this;
    }

    /** Sets up to 1,024 bytes for the server's admission to judge. */
    public Builder credential(byte[] credential) {
      if (credential.length > WebFormat.MAX_CREDENTIAL_BYTES) {
        throw new IllegalArgumentException(
            "A credential holds at most "
                + WebFormat.MAX_CREDENTIAL_BYTES
                + " bytes, not "
                + credential.length);
      }
      this.credential = credential.clone();
      return this;
    }

    /** Sets a text credential, such as a ticket. It travels as UTF-8. */
    public Builder credential(String credential) {
      return credential(credential.getBytes(UTF_8));
    }

    /** Starts to connect, and returns at once. It gives up after 10 s. */
    public WebTransportClient connect() {
      return new WebTransportClient(
          new BrowserPlatform(url, hashes), credential, JOIN_TIMEOUT_NANOS);
    }
  }
}
