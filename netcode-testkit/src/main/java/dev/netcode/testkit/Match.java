package dev.netcode.testkit;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.game.Game;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.VirtualClient;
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
 * A game's own server and clients on a simulated network. Time passes only inside {@link #run} and
 * its kin, and one seed always gives the same match.
 *
 * @param <I> the input record
 */
public final class Match<I> implements AutoCloseable {
  private final Game<I> game;
  private final long seed;
  private final VirtualNetwork network;
  private final SplittableRandom phases;
  private final List<MatchObserver<I>> observers;
  private final List<MatchClient<I>> clients = new ArrayList<>();
  private final I blankInput;
  private @Nullable GameServer<I> server;
  private long serverStalledUntilNanos;

  private Match(Builder<I> builder) {
    game = builder.server.game();
    seed = builder.seed;
    network = new VirtualNetwork(seed);
    phases = new SplittableRandom(seed);
    observers = List.copyOf(builder.observers);
    blankInput = game.blankInput();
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

  /** Returns the game's server. */
  public GameServer<I> server() {
    return Objects.requireNonNull(server, "The server is still being built.");
  }

  /** Returns the server's world, which a test may change between runs. */
  public ServerWorld world() {
    return server().world();
  }

  /** Returns the network. */
  public VirtualNetwork network() {
    return network;
  }

  /** Returns every client that has joined, including those that have left since. */
  public List<MatchClient<I>> clients() {
    return Collections.unmodifiableList(clients);
  }

  /** Returns the time since the start. */
  public long nowNanos() {
    return network.nowNanos();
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
    VirtualClient link = network.connect(route, credential);
    MatchClient<I> client =
        new MatchClient<>(
            this, clients.size(), link, (view, seconds) -> blankInput, phases.nextDouble());
    GameClientBuilder<I> copy = builder.copy();
    observers.forEach(observer -> observer.clientJoining(client, copy));
    client.attach(copy.build(link));
    clients.add(client);
    return client;
  }

  /** Has the server run no update for a while. */
  public void stallServer(Duration length) {
    serverStalledUntilNanos = nowNanos() + length.toNanos();
  }

  /** Lets time pass. */
  public void run(Duration length) {
    advance(length, () -> false);
  }

  /**
   * Lets time pass until a condition holds. It is checked after every update of any endpoint.
   *
   * @throws AssertionError if it does not hold within the limit
   */
  public void runUntil(BooleanSupplier condition, Duration limit) {
    if (!advance(limit, condition)) {
      throw new AssertionError(
          "The condition did not hold within %s (seed %d, tick %d)."
              .formatted(limit, seed, world().tick()));
    }
  }

  /** Closes the clients and the server. */
  @Override
  public void close() {
    clients.forEach(client -> client.game().close());
    server().close();
  }

  private boolean advance(Duration length, BooleanSupplier done) {
    long endNanos = nowNanos() + length.toNanos();
    while (!done.getAsBoolean()) {
      long serverNanos =
          Math.max(
              serverStalledUntilNanos,
              network.server().clock().networkNanosAt(server().nextTickNanos()));
      long dueNanos = serverNanos;
      MatchClient<I> due = null;
      for (MatchClient<I> client : clients) {
        if (client.nextFrameNanos() < dueNanos) {
          dueNanos = client.nextFrameNanos();
          due = client;
        }
      }
      network.advanceTo(Math.max(nowNanos(), Math.min(dueNanos, endNanos)));
      if (dueNanos > endNanos) {
        return false;
      }
      if (due == null) {
        updateServer();
      } else {
        runFrame(due);
      }
    }
    return true;
  }

  private void updateServer() {
    long tick = world().tick();
    server().update();
    if (world().tick() == tick) {
      // It is closed, or its clock rounded the other way. Either way time must move on.
      serverStalledUntilNanos = nowNanos() + 100_000;
    }
  }

  private void runFrame(MatchClient<I> client) {
    I input = client.runFrame();
    for (MatchObserver<I> observer : observers) {
      observer.frameEnded(client, input);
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

    /** Builds the server. No time has passed yet. */
    public Match<I> start() {
      Match<I> match = new Match<>(this);
      GameServerBuilder<I> copy = server.copy();
      observers.forEach(observer -> observer.serverStarting(match, copy));
      match.server = copy.build(match.network.server());
      return match;
    }
  }
}
