package dev.netcode.testkit.host;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.game.Game;
import dev.netcode.server.GameHost;
import dev.netcode.server.GameHostBuilder;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.HostedMatch;
import dev.netcode.server.MatchProblem;
import dev.netcode.server.MatchProblem.Kind;
import dev.netcode.testkit.host.GameHostTest.Move;
import dev.netcode.transport.Connection;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Receiver;
import dev.netcode.transport.ServerTransport;
import dev.netcode.udp.Tickets;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@link GameHost#run} with two workers and two I/O threads, over loopback UDP. */
class RunningHostTest {
  record Note(int number) {}

  enum Closer {
    HOOK,
    OTHER_THREAD,
    INTERRUPT
  }

  private static final Game<Move> GAME =
      Game.builder("notes", Move.class).message(Note.class).build();

  private final UdpServer udp =
      UdpServer.builder(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
          .threads(2)
          .bind();
  private final List<MatchProblem> problems = new CopyOnWriteArrayList<>();
  private final List<Thread> workers = new CopyOnWriteArrayList<>();
  private final List<Client> clients = new ArrayList<>();
  private final CountDownLatch testOver = new CountDownLatch(1);
  private final AtomicLong skippedNanos = new AtomicLong();
  private volatile Throwable thrownByRun;
  private GameHost host;
  private Thread runner;

  private record Client(GameClient<Move> game, UdpClient udp, List<Integer> notes) {}

  @AfterEach
  void everyThreadEnds() {
    testOver.countDown();
    host.close();
    clients.forEach(client -> client.game.close());
    await(() -> !runner.isAlive() && workers.stream().noneMatch(Thread::isAlive));
    assertThat(thrownByRun).isNull();
  }

  @Test
  void matchesThatNeverReturnHoldUpNobodyAndAreGivenUpAtTheClose() {
    start(GameHost.builder());
    Client stuck = joined("stuck0");
    joined("stuck1");
    joined("stuck2");
    host.matches().forEach(match -> match.execute(world -> block(60_000)));
    await(() -> IntStream.range(0, 3).allMatch(index -> reported("stuck" + index, Kind.SLOW)));
    echo(joined("sound"), 3);

    CompletableFuture<Void> closing = CompletableFuture.runAsync(host::close);
    await(() -> host.isDraining() && host.matches().size() == 3);
    await(
        () -> {
          skippedNanos.addAndGet(1_000_000_000);
          return closing.isDone() && stuck.game.disconnect() != null;
        });
    assertThat(stuck.game.disconnect().reason()).isEqualTo(Reason.SERVER_CLOSED);
    assertThat(reported("stuck0", Kind.FAILED)).isTrue();
    assertThat(reported("sound", Kind.FAILED)).isFalse();
  }

  @Test
  void aMatchThatNeverReturnsStopsCollectingNewcomers() {
    start(GameHost.builder());
    host.open("stuck", server()).execute(world -> block(60_000));
    await(() -> reported("stuck", Kind.SLOW));
    skippedNanos.set(11_000_000_000L);

    Client late = connect("stuck", "");
    await(() -> late.game.disconnect() != null);
    assertThat(late.game.disconnect().detail()).contains("not responding");
  }

  @Test
  void moreSlowMatchesThanThreadsHoldUpNobody() {
    start(GameHost.builder());
    Client sound = joined("sound");
    for (int index = 0; index < 6; index++) {
      host.open("slow" + index, server().onTick(world -> block(500)));
    }
    await(() -> IntStream.range(0, 6).allMatch(index -> reported("slow" + index, Kind.SLOW)));

    // If the match waited its turn behind the slow ones, each echo would take 1.5 seconds or more.
    long startNanos = System.nanoTime();
    echo(sound, 8);
    assertThat(Duration.ofNanos(System.nanoTime() - startNanos)).isLessThan(Duration.ofSeconds(5));
  }

  @Test
  void aFloodedMatchAndOneThatThrowsAreReportedAndHoldUpNobody() {
    start(GameHost.builder());
    Client sound = joined("sound");
    Client noisy = joined("flooded");
    host.open(
        "faulty",
        server()
            .onTick(
                world -> {
                  throw new IllegalStateException("Thrown on purpose");
                }));
    byte[] junk = new byte[noisy.udp.maxPayloadBytes()];
    await(
        () -> {
          for (int count = 0; count < 50; count++) {
            noisy.udp.send(junk, junk.length);
          }
          noisy.udp.flush();
          return reported("flooded", Kind.FLOODED) && reported("faulty", Kind.FAULT);
        });

    echo(sound, 3);
    assertThat(host.stats().totals().drops()).containsKey("match-queue-full");
    assertThat(host.find("sound").stats().drops().getOrDefault("match-queue-full", 0L)).isZero();
  }

  @ParameterizedTest
  @EnumSource(Closer.class)
  void closingDeliversTheLastMessagesAndFreesThePort(Closer closer) {
    start(GameHost.builder());
    Client red = joined("red");
    Client blue = joined("blue");
    AtomicInteger sent = new AtomicInteger();
    host.matches()
        .forEach(
            match ->
                match.execute(
                    world -> {
                      IntStream.range(0, 100).forEach(number -> world.broadcast(new Note(number)));
                      if (sent.incrementAndGet() == 2) {
                        switch (closer) {
                          case HOOK -> host.close();
                          case OTHER_THREAD -> new Thread(host::close).start();
                          case INTERRUPT -> runner.interrupt();
                        }
                      }
                    }));
    await(
        () -> !runner.isAlive() && red.game.disconnect() != null && blue.game.disconnect() != null);

    for (Client client : List.of(red, blue)) {
      assertThat(client.notes).isEqualTo(IntStream.range(0, 100).boxed().toList());
      assertThat(client.game.disconnect().reason()).isEqualTo(Reason.SERVER_CLOSED);
    }
    assertThat(host.matches()).isEmpty();
    UdpServer.builder(udp.address()).bind().close();
  }

  @Test
  void anActionThatComesBeforeACloseRunsEvenIfBothComeDuringAnUpdate() {
    start(GameHost.builder());
    Client client = joined("red");
    HostedMatch match = host.find("red");
    match.execute(
        world ->
            CompletableFuture.runAsync(
                    () -> {
                      match.execute(same -> same.broadcast(new Note(7)));
                      match.close();
                    })
                .join());
    await(() -> client.game.disconnect() != null);
    assertThat(client.notes).containsExactly(7);
  }

  @Test
  void aClientsLastMessageComesBeforeItsLeave() {
    List<String> heard = new CopyOnWriteArrayList<>();
    start(GameHost.builder());
    host.open(
        "red",
        server()
            .onMessage(Note.class, (player, note) -> heard.add("note"))
            .onLeave((player, why) -> heard.add(why.reason().name())));
    Client client = joined("red");
    client.game.send(new Note(1));
    client.game.close();
    await(() -> heard.contains("LEFT"));
    assertThat(heard).containsExactly("note", "LEFT");
  }

  @Test
  void runReturnsWhenTheLastPlayerOfADrainedHostLeaves() {
    start(GameHost.builder());
    Client player = joined("red");
    host.drain();
    Client late = connect("blue", "");
    await(() -> late.game.disconnect() != null);
    assertThat(late.game.disconnect().reason()).isEqualTo(Reason.SERVER_CLOSED);
    echo(player, 1);

    player.game.close();
    await(() -> !runner.isAlive());
  }

  @Test
  void otherThreadsOpenMatchesAndRunActionsInOrder() {
    start(GameHost.builder());
    List<Thread> callers = new ArrayList<>();
    List<List<Integer>> results = new CopyOnWriteArrayList<>();
    AtomicInteger duplicates = new AtomicInteger();
    for (int caller = 0; caller < 4; caller++) {
      callers.add(
          new Thread(
              () -> {
                for (int index = 0; index < 20; index++) {
                  try {
                    HostedMatch match = host.open("m" + index, server());
                    List<Integer> ran = new ArrayList<>();
                    IntStream.range(0, 50)
                        .forEach(number -> match.execute(world -> ran.add(number)));
                    match.execute(world -> results.add(ran));
                  } catch (IllegalStateException taken) {
                    duplicates.incrementAndGet();
                  }
                }
              }));
    }
    callers.forEach(Thread::start);
    await(() -> callers.stream().noneMatch(Thread::isAlive) && results.size() >= 20);

    assertThat(results).hasSize(20).containsOnly(IntStream.range(0, 50).boxed().toList());
    assertThat(duplicates).hasValue(60);
    assertThat(host.matches()).hasSize(20);
  }

  @Test
  void aClientRejoinsItsMatchWithANewTicket() {
    Tickets tickets = Tickets.withSecret(new byte[32]);
    start(GameHost.builder().admission(tickets.admission(udp.fingerprint())));
    host.open(
        "red",
        server()
            .maxPlayers(1)
            .onRejoin(Duration.ofSeconds(5), player -> player.send(new Note(-1))));
    Client first = connect("red", tickets.issue(udp.fingerprint(), "ann", "red"));
    await(() -> first.game.state() == ConnectionState.CONNECTED);
    long playerId = first.game.playerId();

    Client second = connect("red", tickets.issue(udp.fingerprint(), "ann", "red"));
    await(() -> second.notes.contains(-1) && first.game.disconnect() != null);
    assertThat(first.game.disconnect().reason()).isEqualTo(Reason.REPLACED);
    assertThat(second.game.playerId()).isEqualTo(playerId);
    echo(second, 1);
  }

  private static GameServerBuilder<Move> server() {
    return GameServer.builder(GAME).onMessage(Note.class, (player, note) -> player.send(note));
  }

  private void start(GameHostBuilder builder) {
    host =
        builder
            .threads(2)
            .onDemand(match -> server())
            .onProblem(problems::add)
            .build(new SkippingTransport());
    runner =
        new Thread(
            () ->
                host.run(
                    work -> {
                      Thread worker = new Thread(work);
                      workers.add(worker);
                      return worker;
                    }));
    runner.setUncaughtExceptionHandler((thread, thrown) -> thrownByRun = thrown);
    runner.start();
  }

  private Client connect(String match, String ticket) {
    UdpClient socket =
        UdpClient.builder(udp.address()).pin(udp.fingerprint()).credential(ticket).connect();
    List<Integer> notes = new ArrayList<>();
    GameClientBuilder<Move> builder =
        GameClient.builder(GAME)
            .match(match)
            .onMessage(Note.class, note -> notes.add(note.number()));
    Client client = new Client(builder.build(socket), socket, notes);
    clients.add(client);
    return client;
  }

  private Client joined(String match) {
    Client client = connect(match, "");
    await(() -> client.game.state() == ConnectionState.CONNECTED);
    return client;
  }

  /** Fails unless the client's match returns so many messages, one after another. */
  private void echo(Client client, int times) {
    for (int count = 0; count < times; count++) {
      int number = count;
      client.game.send(new Note(number));
      await(() -> client.notes.contains(number));
    }
  }

  private boolean reported(String match, Kind kind) {
    return problems.stream()
        .anyMatch(problem -> problem.kind() == kind && problem.match().name().equals(match));
  }

  /** Holds a worker for so long, or until the test ends or the host interrupts it. */
  private void block(long millis) {
    try {
      var unused = testOver.await(millis, MILLISECONDS);
    } catch (InterruptedException abandoned) {
      Thread.currentThread().interrupt();
    }
  }

  private void await(BooleanSupplier condition) {
    long deadlineNanos = System.nanoTime() + SECONDS.toNanos(10);
    while (!condition.getAsBoolean()) {
      assertThat(deadlineNanos - System.nanoTime()).as("time left, with %s", problems).isPositive();
      clients.forEach(client -> client.game.update(new Move(0)));
      LockSupport.parkNanos(2_000_000);
    }
  }

  /** The UDP server with a clock that can jump, so that no test waits out a limit of 10 seconds. */
  private final class SkippingTransport implements ServerTransport {
    @Override
    public long nanoTime() {
      return udp.nanoTime() + skippedNanos.get();
    }

    @Override
    public void poll(Function<Connection, Receiver> acceptor) {
      udp.poll(acceptor);
    }

    @Override
    public void waitUntil(long deadlineNanos) {
      udp.waitUntil(deadlineNanos - skippedNanos.get());
    }

    @Override
    public int maxPayloadBytes() {
      return udp.maxPayloadBytes();
    }

    @Override
    public void flush() {
      udp.flush();
    }

    @Override
    public void close() {
      udp.close();
    }
  }
}
