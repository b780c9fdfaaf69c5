package dev.netcode.testkit;

import dev.netcode.bridge.GameModel;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.audit.MatchAudits;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.VirtualNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A game's own server and clients on a bad network, all on the caller's thread. By default the
 * network is simulated: time passes only inside {@link #run}, {@link #runUntil} and {@link #drain},
 * and one seed always gives the same match.
 *
 * <p>A match throws {@link AssertionError}, with its seed and tick, as soon as
 *
 * <ul>
 *   <li>a client replays anything but its stored inputs after the server's tick;
 *   <li>a client lacks history and does not reset, or has it and does;
 *   <li>a motor, a hook or a bot throws;
 *   <li>an event, a press or a message happens twice, or a reliable message out of order (over UDP,
 *       only events are checked);
 *   <li>a predicted event is not settled exactly once, or a reliable message is missing after
 *       {@link #drain};
 *   <li>a kick or a close overtakes a reliable message that was sent just before it;
 *   <li>an entity appears or disappears twice, or render time runs backwards;
 *   <li>what a client draws, hears or is rewound to disagrees with the server, and no lost snapshot
 *       or short budget explains it (not over UDP);
 *   <li>a client differs from the server after {@link #drain}.
 * </ul>
 *
 * @param <I> the input record
 */
public final class Match<I> implements AutoCloseable {
  final MatchNetwork network;
  final UpdateQueue updates;
  final Scheduler<I> scheduler;
  final DeferredFailure<I> failures;

  final GameModel<I> model;
  final List<MatchObserver<I>> observers;
  final MatchAudits audits;
  private final boolean checksInvariants;
  private final Game<I> game;
  private final long seed;
  private final SplittableRandom phases;
  private final List<MatchClient<I>> clients = new ArrayList<>();
  private final @Nullable HostedName hosted;
  private @Nullable GameServer<I> server;
  private boolean closed;

  private Match(Builder<I> builder, @Nullable HostedName hosted) {
    this.hosted = hosted;
    game = builder.server.game();
    model = new GameModel<>(game);
    seed = hosted == null ? builder.seed : hosted.owner.seed();
    checksInvariants = builder.checksInvariants;
    phases = hosted == null ? new SplittableRandom(seed) : hosted.owner.phases;
    observers =
        checksInvariants ? MatchWatch.addedTo(builder.observers) : List.copyOf(builder.observers);

    scheduler = new Scheduler<>(this);
    failures = new DeferredFailure<>(this, builder.expectsFaults);
    if (hosted == null) {
      network = builder.overUdp ? new UdpMatchNetwork(seed) : new VirtualMatchNetwork(seed);
      updates =
          new UpdateQueue(
              network, () -> server().nextTickNanos(), this::updateServer, failures::throwPending);
    } else {
      network = hosted.owner.network;
      updates = hosted.owner.updates;
    }
    audits = new MatchAudits(scheduler, model, checksInvariants, builder.overUdp);
  }

  /** Starts setting up a match. The server's builder is copied, so it can be used again. */
  public static <I> Builder<I> builder(GameServerBuilder<I> server) {
    return new Builder<>(server);
  }

  /** Starts a match with a seed and no other settings. */
  public static <I> Match<I> start(GameServerBuilder<I> server, long seed) {
    return builder(server).seed(seed).start();
  }

  /** Returns the game. */
  public Game<I> game() {
    return game;
  }

  /** Returns the seed. */
  public long seed() {
    return seed;
  }

  /**
   * Returns the game's server. On a host, there is none until the match {@linkplain #isOpened is
   * opened}.
   */
  public GameServer<I> server() {
    return Objects.requireNonNull(
        server, "The server is still being built, or its host has not opened the match.");
  }

  /** Says whether it has got its server. On a host, that may wait for its first client. */
  public boolean isOpened() {
    return server != null;
  }

  /** Returns the server's world, which a test may change between runs. */
  public ServerWorld world() {
    return server().world();
  }

  /** Says whether it checks each replay and reset; see {@link Builder#withoutInvariants}. */
  public boolean checksInvariants() {
    return checksInvariants;
  }

  /** Says whether it runs over real sockets, in real time. */
  public boolean isOverUdp() {
    return network instanceof UdpMatchNetwork;
  }

  /**
   * Returns the simulated network.
   *
   * @throws IllegalStateException if the match runs over UDP
   */
  public VirtualNetwork network() {
    if (network instanceof VirtualMatchNetwork virtual) {
      return virtual.network;
    }
    throw new IllegalStateException("A match over UDP has no simulated network.");
  }

  /** Returns every client that has joined, including those that have left since. */
  public List<MatchClient<I>> clients() {
    return Collections.unmodifiableList(clients);
  }

  /** Returns the time since the start. */
  public long nowNanos() {
    return network.nowNanos();
  }

  /**
   * Returns an entity's state on the server at the end of a tick, or null if it did not exist then.
   * See {@link MatchClient#stateAt} for the other side. The last 4 seconds are kept, or the last
   * 500,000 states if that is less.
   *
   * @throws IllegalArgumentException if the tick is not among those kept
   */
  public <S> @Nullable S stateAt(long tick, EntityId id, Class<S> kind) {
    return kind.cast(audits.history.stateAt(tick, id.value(), model.kind(kind)));
  }

  /** Connects a client with default settings. */
  public MatchClient<I> join(Route route) {
    return join(GameClient.builder(game), route);
  }

  /** Connects a client. The builder is copied, so it can be used again. */
  public MatchClient<I> join(GameClientBuilder<I> builder, Route route) {
    return join(builder, route, new byte[0]);
  }

  /** Connects a client that presents a credential. */
  public MatchClient<I> join(GameClientBuilder<I> builder, Route route, byte[] credential) {
    if (hosted != null && hosted.hasEnded()) {
      throw new IllegalStateException(
          "Match " + hosted.name + " has ended. Ask the host for a new one with match().");
    }
    GameClientBuilder<I> copy = hosted == null ? builder.copy() : builder.copy().match(hosted.name);
    MatchClient<I> client =
        new MatchClient<>(
            this, clients.size(), network.connect(route, credential), phases.nextDouble(), copy);

    observers.forEach(observer -> observer.clientJoining(client, copy));
    client.build(copy);
    clients.add(client);
    updates.add(client);
    return client;
  }

  /** Has the server, or the whole of its host, run no update for a while. */
  public void stallServer(Duration length) {
    updates.stallServerUntil(nowNanos() + length.toNanos());
  }

  /** Lets time pass. */
  public void run(Duration length) {
    scheduler.advance(length, () -> false);
  }

  /**
   * Lets time pass until a condition holds. It is checked after every update of any endpoint.
   *
   * @throws AssertionError if it does not hold within the limit
   */
  public void runUntil(BooleanSupplier condition, Duration limit) {
    if (!scheduler.advance(limit, condition)) {
      throw failures.raise("The condition did not hold within " + limit.toMillis() + " ms");
    }
  }

  /**
   * Ends the faults, lets time pass until the network is quiet, and checks that every client that
   * is still connected equals the server.
   *
   * <p>Every client's input becomes blank. Cuts, drops, stalls and drift end, and each route keeps
   * only its latency, or not even that if the history is too short for it. All this lasts
   * afterwards. The world need not come to rest, because states are compared at the same tick:
   * predicted ones within their tolerance, and the others exactly as onlookers get them. A client
   * must have what is in its view and nothing else.
   *
   * @throws AssertionError naming a client, an entity and a field that still differ after 45 s
   */
  public void drain() {
    scheduler.drain();
    audits.drained();
    failures.throwPending();
    observers.forEach(observer -> observer.drained(this));
  }

  /**
   * Fails the match, for a check of your own. It returns, so that a hook can call it; the error is
   * thrown after the update in progress, or else by the next run or by {@link #close}.
   */
  public void reportFailure(String message) {
    failures.record(message, null);
  }

  /**
   * Closes the clients and the server. On a host, the other matches go on.
   *
   * @throws AssertionError if there is a failure that has not been thrown yet
   */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try (network) {
      try {
        failures.throwPending();
      } finally {
        closeEndpoints();
      }
    }
    failures.throwPending();
  }

  @Override
  public String toString() {
    String where = (hosted == null ? "" : "match " + hosted.name + ", ") + "seed " + seed;
    return server == null ? where : where + ", server tick " + world().tick();
  }

  /** Adds the checks and the observers to the builder of its server, which must be its own copy. */
  void addHooks(GameServerBuilder<I> copy) {
    audits.addHooks(copy);
    observers.forEach(observer -> observer.serverStarting(this, copy));
    copy.onTick(audits.history::record).onFault(fault -> failures.faulted("the server", fault));
  }

  void opened(GameServer<I> built) {
    server = built;
  }

  private boolean updateServer() {
    long tick = world().tick();
    server().update();
    return world().tick() != tick;
  }

  private void closeEndpoints() {
    try {
      observers.forEach(observer -> observer.closing(this));
    } finally {
      if (isOverUdp()) {
        // This thread cannot answer for the server while a client waits for its last messages.
        clients.forEach(client -> client.line.transport().close());
      }
      clients.forEach(client -> client.game().close());
      if (hosted == null) {
        server().close();
      } else {
        hosted.close();
      }
    }
  }

  /**
   * Sets up a match.
   *
   * @param <I> the input record
   */
  public static final class Builder<I> {
    private final GameServerBuilder<I> server;
    private final List<MatchObserver<I>> observers = new ArrayList<>();
    private long seed;
    private boolean overUdp;
    private boolean expectsFaults;
    private boolean checksInvariants = true;

    private Builder(GameServerBuilder<I> server) {
      this.server = server;
    }

    /** Sets the seed of the network's faults, the clocks and the frames' phases. */
    public Builder<I> seed(long newSeed) {
      seed = newSeed;
      return this;
    }

    /** Adds an observer. */
    public Builder<I> observe(MatchObserver<I> observer) {
      observers.add(observer);
      return this;
    }

    /**
     * Chooses real time and real sockets on loopback, with a proxy of two threads for each client
     * to apply its route. Such a run cannot be repeated exactly.
     */
    public Builder<I> overUdp(boolean udp) {
      overUdp = udp;
      return this;
    }

    /** Lets motors and hooks throw. An {@link AssertionError} from one still fails the match. */
    public Builder<I> expectFaults() {
      expectsFaults = true;
      return this;
    }

    /**
     * Leaves out the work that is done in every tick, for a benchmark: reconciliation is not
     * checked, and {@link Match#stateAt} has no states. A failed test gets no report of it.
     */
    public Builder<I> withoutInvariants() {
      checksInvariants = false;
      return this;
    }

    GameServerBuilder<I> server() {
      return server;
    }

    Match<I> hostedAs(HostedName hosted) {
      if (overUdp) {
        throw new IllegalArgumentException("A host runs in virtual time only. Leave out overUdp.");
      }
      return new Match<>(this, hosted);
    }

    /** Builds the server. No time has passed yet. */
    public Match<I> start() {
      Match<I> match = new Match<>(this, null);
      try {
        GameServerBuilder<I> copy = server.copy();
        match.addHooks(copy);
        match.server = copy.build(match.network.server());
        return match;
      } finally {
        if (match.server == null) {
          match.network.close();
        }
      }
    }
  }
}
