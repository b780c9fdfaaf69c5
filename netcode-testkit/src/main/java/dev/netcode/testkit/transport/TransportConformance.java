package dev.netcode.testkit.transport;

import static dev.netcode.transport.ConnectionState.CLOSED;
import static dev.netcode.transport.ConnectionState.CONNECTED;
import static dev.netcode.transport.ConnectionState.RECONNECTING;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.Connection;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Receiver;
import dev.netcode.transport.ServerTransport;
import dev.netcode.transport.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * JUnit tests of what {@link dev.netcode.transport} promises, to inherit for a transport of your
 * own. Implement {@link #openServer} and {@link #connect}. A transport in virtual time also
 * overrides {@link #letTimePass}. The tests that need {@link #setLinkCut} or {@link
 * #changeClientAddress} are skipped unless you override those.
 *
 * <p>Use a link that loses nothing, such as loopback. It may reorder and duplicate, and its round
 * trip should be well under 100 ms. A test waits up to 60 s for something that must happen.
 *
 * @param <S> the server's transport
 */
@Timeout(120)
public abstract class TransportConformance<S extends ServerTransport> {
  private static final Duration STEP = Duration.ofMillis(1);
  private static final int PATIENCE_STEPS = 60_000;
  private static final int QUIET_STEPS = 100;
  private static final Disconnect KICKED = new Disconnect(Reason.KICKED, "Idle for too long.");

  private final List<ClientSide> clients = new ArrayList<>();
  private final List<ServerSide> accepted = new ArrayList<>();
  private final List<String> violations = new CopyOnWriteArrayList<>();
  private volatile @Nullable Thread pollingThread;

  @SuppressWarnings("NullAway.Init") // JUnit calls setUp first.
  private S server;

  /** Creates the suite. */
  protected TransportConformance() {}

  /** Opens a new server. It is called before each test, and the suite closes the server. */
  protected abstract S openServer() throws Exception;

  /** Starts to connect a client with a credential, which may be empty. The suite closes it. */
  protected abstract ClientTransport connect(S server, byte[] credential);

  /** Lets about this much of the transport's time pass. The default sleeps. */
  protected void letTimePass(Duration duration) {
    LockSupport.parkNanos(duration.toNanos());
  }

  /**
   * Starts or stops losing everything in both directions, for present and future clients. The tests
   * that use it wait for the transport's timeouts, so make those short.
   */
  protected void setLinkCut(boolean cut) throws Exception {
    Assumptions.abort("Override setLinkCut to run this test.");
  }

  /** Makes the only client's datagrams come from a new address, as after a change of network. */
  protected void changeClientAddress() throws Exception {
    Assumptions.abort("Override changeClientAddress to run this test.");
  }

  /** Opens the server. */
  @BeforeEach
  public final void setUp() throws Exception {
    server = openServer();
  }

  /** Closes everything, and fails if a receiver was called outside a poll or after its close. */
  @AfterEach
  public final void tearDown() {
    clients.forEach(client -> client.transport.close());
    if (server != null) {
      server.close();
    }
    assertThat(violations).as("broken rules of Receiver").isEmpty();
  }

  /** Each client is accepted once, with its own credential, and has its own datagrams. */
  @Test
  public void acceptsEachClientOnceAndKeepsThemApart() {
    List<String> credentials = List.of("", "a ticket", randomText(1_024));
    List<BothEnds> all = credentials.stream().map(this::join).toList();
    for (int i = 0; i < all.size(); i++) {
      Connection connection = all.get(i).server.connection;
      assertThat(connection.credential()).asString(ISO_8859_1).isEqualTo(credentials.get(i));
      assertThat(connection.address()).isNotBlank();
      exchange(all.get(i), "client " + i);
    }
    pollForAWhile();
    assertThat(accepted).hasSameSizeAs(all);
    for (int i = 0; i < all.size(); i++) {
      assertThat(all.get(i).client.texts).containsOnly("client " + i);
      assertThat(all.get(i).server.texts).containsOnly("client " + i);
    }
  }

  /** Datagrams up to the stated size, which is enough for the core, are copied and arrive whole. */
  @Test
  public void datagramsAreCopiedAndArriveUnchanged() {
    inBothDirections(
        (from, to) -> {
          int largest = from.transport.maxPayloadBytes();
          assertThat(largest).as("maxPayloadBytes").isGreaterThanOrEqualTo(1_150);
          List<String> texts = List.of(randomText(1), randomText(100), randomText(largest));
          for (String text : texts) {
            byte[] roomy = Arrays.copyOf(text.getBytes(ISO_8859_1), largest + 1);
            from.sender.accept(roomy, text.length());
            Arrays.fill(roomy, (byte) 0);
          }
          from.transport.flush();
          await("the flushed datagrams, unchanged", () -> to.texts.containsAll(texts));
          assertThat(to.texts).hasSameElementsAs(texts);
        });
  }

  /** A datagram's time is when it arrived, on the receiver's clock, however late the poll is. */
  @Test
  public void arrivalTimesDoNotDependOnThePoll() {
    inBothDirections(
        (from, to) -> {
          // A busy machine can spoil one attempt, but not all of them.
          for (int attempt = 0; attempt < 20; attempt++) {
            String text = "attempt " + attempt;
            long sentNanos = to.transport.nanoTime();
            from.send(text);
            letTimePass(STEP.multipliedBy(QUIET_STEPS));
            long polledNanos = to.transport.nanoTime();
            await("a datagram", () -> to.texts.contains(text));
            if (to.arrivalNanos - sentNanos >= 0 && to.arrivalNanos - polledNanos < 0) {
              return;
            }
          }
          throw new AssertionError("No arrival time lay between the send and the late poll.");
        });
  }

  /** Both clocks move, and never back. */
  @Test
  public void clocksAreMonotonic() {
    for (Transport transport : List.of(server, join("").client.transport)) {
      long startNanos = transport.nanoTime();
      for (int step = 0; step < 20; step++) {
        long beforeNanos = transport.nanoTime();
        letTimePass(STEP);
        assertThat(transport.nanoTime() - beforeNanos).as("a step of the clock").isNotNegative();
      }
      assertThat(transport.nanoTime() - startNanos).as("20 steps of the clock").isPositive();
    }
  }

  /** An idle poll and a flush return at once, and a wait returns by its deadline. */
  @Test
  public void callsDoNotBlock() {
    BothEnds ends = join("");
    assertQuick("the server's poll", this::pollServer);
    assertQuick("the client's poll", ends.client::poll);
    assertQuick("the server's send and flush", () -> ends.server.send("down"));
    assertQuick("the client's send and flush", () -> ends.client.send("up"));
    assertQuick("a wait for the past", () -> server.waitUntil(server.nanoTime() - 1_000_000_000));
    assertQuick("a wait of 1 ms", () -> server.waitUntil(server.nanoTime() + 1_000_000));
  }

  /** A poll returns although the peer never stops sending. */
  @Test
  public void aPollIsBounded() {
    inBothDirections(
        (from, to) -> {
          from.send("more");
          to.afterEach =
              () -> {
                assertThat(to.texts).as("datagrams in one poll").hasSizeLessThan(10_000);
                from.send("more");
                letTimePass(STEP);
              };
          await("a datagram", () -> !to.texts.isEmpty());
          to.afterEach = () -> {};
          pollForAWhile();
        });
  }

  /** A client that stops polling keeps the newest datagrams. Any thread can read the drops. */
  @Test
  public void aStalledClientLosesTheOldestDatagrams() {
    BothEnds ends = join("");
    for (int batch = 1; batch <= 100; batch++) {
      for (int i = 0; i < 50; i++) {
        ends.server.send(batch > 90 ? "new" : "old");
      }
      letTimePass(STEP);
    }
    letTimePass(STEP.multipliedBy(QUIET_STEPS));
    await("the newest datagrams", () -> ends.client.texts.contains("new"));
    for (Transport transport : List.of(server, ends.client.transport)) {
      Map<String, Long> earlier = Map.copyOf(transport.drops());
      Map<String, Long> later = CompletableFuture.supplyAsync(transport::drops).join();
      earlier.forEach((cause, n) -> assertThat(later.get(cause)).isGreaterThanOrEqualTo(n));
    }
  }

  /** What a client sends while it is connecting, or once it is closed, is dropped. */
  @Test
  public void aClientSendsOnlyWhileConnected() {
    ClientSide client = startClient("");
    client.send("early");
    // The state only moves on from connecting, so the send above met that state too.
    boolean wasConnecting = client.endpoint.state() != CONNECTED;
    BothEnds ends = awaitJoin(client, 0);
    exchange(ends, "in time");
    client.transport.close();
    client.send("late");
    awaitClose(ends.server, Reason.LEFT);
    assertThat(ends.server.texts).doesNotContain("late");
    if (wasConnecting) {
      assertThat(ends.server.texts).doesNotContain("early");
    }
  }

  /** A client's close reaches the server once, and a second close does nothing. */
  @Test
  public void closingAClientTellsTheServer() {
    BothEnds ends = join("");
    ends.client.transport.close();
    ends.client.transport.close();
    assertThat(ends.client.endpoint.state()).isEqualTo(CLOSED);
    awaitClose(ends.server, Reason.LEFT);
    assertThat(ends.server.connection.state()).isEqualTo(CLOSED);
    assertThat(ends.client.close).as("the close that the client asked for").isNull();
  }

  /** A server's close reaches every client once, and a second close does nothing. */
  @Test
  public void closingTheServerTellsEveryClient() {
    List<BothEnds> all = List.of(join(""), join(""));
    server.close();
    server.close();
    for (BothEnds ends : all) {
      awaitClose(ends.client, Reason.SERVER_CLOSED);
      assertThat(ends.client.endpoint.state()).isEqualTo(CLOSED);
    }
  }

  /**
   * Closing a connection, even in a poll, gives the client the reason and silences the receiver.
   */
  @Test
  public void closingAConnectionTellsTheClientAndSilencesTheReceiver() {
    BothEnds ends = join("");
    Connection connection = ends.server.connection;
    ends.server.afterEach =
        () -> {
          connection.close(KICKED);
          connection.close(new Disconnect(Reason.ERROR, "A second close."));
          connection.send(new byte[1], 1);
        };
    ends.client.send("first");
    ends.client.send("second");
    letTimePass(STEP.multipliedBy(QUIET_STEPS));
    awaitClose(ends.client, Reason.KICKED);
    assertThat(ends.client.close).isEqualTo(KICKED);
    assertThat(ends.client.texts).as("datagrams sent after the close").isEmpty();
    assertThat(ends.server.texts).as("datagrams received, up to the close").hasSize(1);
    assertThat(ends.server.close).as("the close that the server asked for").isNull();
    assertThat(List.of(connection.state(), ends.client.endpoint.state())).containsOnly(CLOSED);
  }

  /** A connection's farewell runs without blocking or flushes, and hears the client's answer. */
  @Test
  public void aConnectionsFarewellComesBeforeItsClose() {
    BothEnds ends = join("");
    ScriptedFarewell farewell = new ScriptedFarewell(server::nanoTime, true);
    ends.client.afterEach = () -> ends.client.send("acknowledged");
    ends.server.connection.close(KICKED, farewell);
    awaitFarewell(ends.client, farewell, Reason.KICKED);
    assertThat(farewell.isSatisfied()).as("whether the farewell got the answer").isTrue();
    assertThat(ends.server.texts).as("datagrams received after the close").isEmpty();
  }

  /** Closing the server does not cut a connection's farewell short. */
  @Test
  public void aFarewellOutlastsTheServersClose() {
    BothEnds ends = join("");
    ScriptedFarewell farewell = new ScriptedFarewell(server::nanoTime, false);
    ends.server.connection.close(KICKED, farewell);
    server.close();
    awaitFarewell(ends.client, farewell, Reason.KICKED);
  }

  /** A client's farewell reaches the server before its close does. */
  @Test
  public void aClientsFarewellComesBeforeItsClose() {
    BothEnds ends = join("");
    ScriptedFarewell farewell = new ScriptedFarewell(ends.client.transport::nanoTime, false);
    ends.client.endpoint.close(farewell);
    awaitFarewell(ends.server, farewell, Reason.LEFT);
  }

  /** A silent connection is reconnecting, drops what is sent, and resumes as the same one. */
  @Test
  public void aConnectionResumesAfterAnOutage() throws Exception {
    BothEnds ends = join("");
    setLinkCut(true);
    await("both ends to be reconnecting", () -> ends.areBoth(RECONNECTING));
    ends.client.send("in the outage");
    ends.server.send("in the outage");
    setLinkCut(false);
    await("both ends to resume", () -> ends.areBoth(CONNECTED));
    exchange(ends, "resumed");
    assertThat(ends.client.texts).containsOnly("resumed");
    assertThat(ends.server.texts).containsOnly("resumed");
    assertThat(accepted).hasSize(1);
  }

  /** An outage that lasts times out both ends, and a client that never got through. */
  @Test
  public void aLastingOutageTimesOut() throws Exception {
    BothEnds ends = join("");
    setLinkCut(true);
    for (Side side : List.of(startClient(""), ends.client, ends.server)) {
      awaitClose(side, Reason.TIMED_OUT);
    }
    assertThat(ends.areBoth(CLOSED)).as("whether both ends are closed").isTrue();
  }

  /** A connection follows its client to a new address. */
  @Test
  public void aConnectionOutlivesAChangeOfAddress() throws Exception {
    BothEnds ends = join("");
    String before = ends.server.connection.address();
    changeClientAddress();
    await("the new address", () -> !ends.server.connection.address().equals(before));
    await("both ends to be connected", () -> ends.areBoth(CONNECTED));
    exchange(ends, "moved");
    assertThat(accepted).hasSize(1);
  }

  private ClientSide startClient(String credential) {
    ClientSide client = new ClientSide(connect(server, credential.getBytes(ISO_8859_1)));
    clients.add(client);
    return client;
  }

  private BothEnds join(String credential) {
    return awaitJoin(startClient(credential), accepted.size());
  }

  private BothEnds awaitJoin(ClientSide client, int index) {
    await("the server to accept the client", () -> accepted.size() > index);
    BothEnds ends = new BothEnds(client, accepted.get(index));
    await("both ends to be connected", () -> ends.areBoth(CONNECTED));
    return ends;
  }

  private void inBothDirections(BiConsumer<Side, Side> check) {
    BothEnds up = join("");
    check.accept(up.client, up.server);
    BothEnds down = join("");
    check.accept(down.server, down.client);
  }

  private void exchange(BothEnds ends, String text) {
    ends.client.send(text);
    ends.server.send(text);
    await("a datagram at the server", () -> ends.server.texts.contains(text));
    await("a datagram at the client", () -> ends.client.texts.contains(text));
  }

  private void awaitClose(Side side, Reason reason) {
    await("the close " + reason, () -> side.close != null);
    assertThat(side.close).extracting(Disconnect::reason).isEqualTo(reason);
    pollForAWhile();
  }

  private void awaitFarewell(Side side, ScriptedFarewell farewell, Reason reason) {
    awaitClose(side, reason);
    assertThat(side.texts).as("datagrams before the close").contains(ScriptedFarewell.TEXT);
    assertThat(farewell.misuse()).as("broken rule of Farewell").isEmpty();
  }

  private void await(String what, BooleanSupplier condition) {
    for (int step = 0; !condition.getAsBoolean(); step++) {
      if (step == PATIENCE_STEPS) {
        throw new AssertionError("Waited in vain for " + what + ".");
      }
      pollOnce();
    }
  }

  /** Gives something that must not happen the time to happen. */
  private void pollForAWhile() {
    for (int step = 0; step < QUIET_STEPS; step++) {
      pollOnce();
    }
  }

  private void pollOnce() {
    letTimePass(STEP);
    pollServer();
    clients.forEach(ClientSide::poll);
  }

  private void pollServer() {
    pollingThread = Thread.currentThread();
    server.poll(
        connection -> {
          checkInsidePoll();
          accepted.add(new ServerSide(connection));
          return accepted.get(accepted.size() - 1);
        });
    pollingThread = null;
  }

  private void checkInsidePoll() {
    if (!Thread.currentThread().equals(pollingThread)) {
      violations.add("A call came outside a poll, or on another thread.");
    }
  }

  /** Judges the quickest of several calls, since a busy machine can delay any one of them. */
  private void assertQuick(String what, Runnable call) {
    long leastNanos = Long.MAX_VALUE;
    for (int attempt = 0; attempt < 20; attempt++) {
      long startNanos = server.nanoTime();
      call.run();
      leastNanos = Math.min(leastNanos, server.nanoTime() - startNanos);
    }
    assertThat(Duration.ofNanos(leastNanos)).as(what).isLessThan(Duration.ofMillis(25));
  }

  /** Returns random bytes, as the characters that ISO 8859-1 maps them to. */
  private static String randomText(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return new String(bytes, ISO_8859_1);
  }

  /** One end of a connection, and what its receiver was told. */
  private abstract class Side implements Receiver {
    final Transport transport;
    final ObjIntConsumer<byte[]> sender;
    final List<String> texts = new ArrayList<>();
    long arrivalNanos;
    @Nullable Disconnect close;
    Runnable afterEach = () -> {};

    Side(Transport transport, ObjIntConsumer<byte[]> sender) {
      this.transport = transport;
      this.sender = sender;
    }

    final void send(String text) {
      sender.accept(text.getBytes(ISO_8859_1), text.length());
      transport.flush();
    }

    @Override
    public final void received(byte[] bytes, int offset, int length, long arrivalNanos) {
      checkCall();
      texts.add(new String(bytes, offset, length, ISO_8859_1));
      this.arrivalNanos = arrivalNanos;
      afterEach.run();
    }

    @Override
    public final void closed(Disconnect why) {
      checkCall();
      close = why;
    }

    private void checkCall() {
      checkInsidePoll();
      if (close != null) {
        violations.add("A call followed closed.");
      }
    }
  }

  private final class ClientSide extends Side {
    final ClientTransport endpoint;

    ClientSide(ClientTransport client) {
      super(client, client::send);
      endpoint = client;
    }

    void poll() {
      pollingThread = Thread.currentThread();
      endpoint.poll(this);
      pollingThread = null;
    }
  }

  private final class ServerSide extends Side {
    final Connection connection;

    ServerSide(Connection connection) {
      super(server, connection::send);
      this.connection = connection;
    }
  }

  private final class BothEnds {
    final ClientSide client;
    final ServerSide server;

    BothEnds(ClientSide client, ServerSide server) {
      this.client = client;
      this.server = server;
    }

    boolean areBoth(ConnectionState state) {
      return client.endpoint.state() == state && server.connection.state() == state;
    }
  }
}
