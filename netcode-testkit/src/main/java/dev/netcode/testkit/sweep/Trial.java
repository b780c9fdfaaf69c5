package dev.netcode.testkit.sweep;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Bot;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchHost;
import dev.netcode.testkit.MatchWatch;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One seed of a sweep, with its faults. The test calls {@code play} once, and may then assert on
 * the match. It must make its builders and bots afresh, and draw randomness only from the seed.
 */
public final class Trial {
  private final long seed;
  private final List<Fault> faults;
  private final TrialShape shape;
  private @Nullable Match<?> played;
  private @Nullable MatchHost host;
  private boolean allowsInexactMotors;
  private boolean behindHost;

  Trial(long seed, List<Fault> faults, TrialShape shape) {
    this.seed = seed;
    this.faults = faults;
    this.shape = shape;
  }

  /** Returns the seed. */
  public long seed() {
    return seed;
  }

  /** Returns how long the bots play. Every fault is over after four fifths of it. */
  public Duration length() {
    return Duration.ofMillis(shape.lengthMillis());
  }

  /**
   * Accepts corrections that only the motor explains, for one that cannot be exact, such as one
   * that calls a native physics engine. Call it before {@code play}.
   */
  public Trial allowInexactMotors() {
    allowsInexactMotors = true;
    return this;
  }

  /**
   * Has the match play on a host, beside matches of another game that open and end. Call it before
   * {@code play}.
   */
  public Trial behindHost() {
    behindHost = true;
    return this;
  }

  /** Plays with clients that have no settings or hooks. */
  public <I> Match<I> play(GameServerBuilder<I> server, Bot<I> bot) {
    return play(server, GameClient.builder(server.game()), bot);
  }

  /** Plays with one bot in every seat. Seat 0 presents the credential "seat 0", and so on. */
  public <I> Match<I> play(GameServerBuilder<I> server, GameClientBuilder<I> client, Bot<I> bot) {
    return play(
        Match.builder(server),
        (match, seat, route) ->
            match.join(client, route, ("seat " + seat).getBytes(StandardCharsets.UTF_8)).play(bot));
  }

  /**
   * Starts the match from this seed, plays it through the faults and drains it. The sweep closes it
   * after the test.
   *
   * @throws AssertionError if an invariant breaks
   */
  public <I> Match<I> play(Match.Builder<I> builder, Joiner<I> joiner) {
    if (played != null) {
      throw new IllegalStateException("A trial plays one match. Call play once.");
    }
    if (!allowsInexactMotors) {
      builder.observe(new PurityCheck<>());
    }
    Match<I> match = behindHost ? startHosted(builder) : builder.seed(seed).start();
    played = match;
    ConnectionCheck<I> connections = new ConnectionCheck<>();
    new FaultPlayer<>(match, joiner, faults, shape.seats(), connections).play(shape.lengthMillis());
    match.drain();
    connections.verify(match);
    return match;
  }

  private <I> Match<I> startHosted(Match.Builder<I> builder) {
    Neighbours<I> neighbours = new Neighbours<>(seed);
    host = neighbours.host;
    return host.open("trial", builder.observe(neighbours));
  }

  /** Runs a test, and returns what it threw. No watch but this one sees its match. */
  @Nullable Throwable run(Sweep.Test test, MatchWatch.Observers observers) {
    MatchWatch watch = MatchWatch.open(observers);
    try (watch) {
      test.run(this);
      if (played == null) {
        throw new IllegalStateException("The test played no match. Call trial.play in it.");
      }
      played.close();
      if (host != null) {
        host.close();
      }
      return null;
    } catch (Exception | AssertionError | StackOverflowError thrown) {
      return thrown;
    }
  }
}
