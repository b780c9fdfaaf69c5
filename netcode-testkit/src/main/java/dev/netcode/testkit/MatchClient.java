package dev.netcode.testkit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.EntityType;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.testkit.audit.AuditedClient;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.VirtualClient;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A client in a match, with its bot, its frame rate and its link.
 *
 * @param <I> the input record
 */
public final class MatchClient<I> {
  private static final double NANOS_PER_SECOND = 1e9;

  final Match<I> match;
  final ClientLine line;
  private final AuditedClient audited;
  double frameNanos = NANOS_PER_SECOND / 60;
  // Fractional, so that a rate such as 59.94 does not drift by rounding.
  double nextFrameNanos;
  // It orders the frames that are due at the same time.
  long serial;
  private final int index;
  private final Class<?>[] controllable;
  private @Nullable GameClient<I> game;

  private Bot<I> bot;
  private long botSinceNanos;
  private @Nullable ScriptPlayer<I> scripts;

  MatchClient(
      Match<I> match, int index, ClientLine line, double phase, GameClientBuilder<I> builder) {
    this.match = match;
    this.index = index;
    this.line = line;
    audited = new AuditedClient(match.audits, index, line.transport(), builder);
    controllable =
        match.model.kinds().stream()
            .filter(EntityType::takesInput)
            .map(kind -> kind.type())
            .toArray(Class<?>[]::new);
    I blank = match.game().blankInput();
    bot = (view, seconds) -> blank;
    botSinceNanos = match.nowNanos();
    nextFrameNanos = (double) match.nowNanos() + phase * frameNanos;
  }

  /** Returns its number in the match, from 0 in the order of joining. */
  public int index() {
    return index;
  }

  /** Returns the match that it was joined to. */
  public Match<I> match() {
    return match;
  }

  /** Returns the game's client. */
  public GameClient<I> game() {
    return Objects.requireNonNull(game, "The client is still being built.");
  }

  /**
   * Returns its simulated link and clock, to drop chosen datagrams or add drift.
   *
   * @throws IllegalStateException if the match runs over UDP
   */
  public VirtualClient link() {
    if (line.transport() instanceof VirtualClient virtual) {
      return virtual;
    }
    throw new IllegalStateException(
        "A match over UDP has no simulated link. Use the client's setRoute and cut.");
  }

  /** Returns its present route. */
  public Route route() {
    return line.route();
  }

  /** Changes its route. Datagrams in flight keep their arrival times and are not overtaken. */
  public MatchClient<I> setRoute(Route route) {
    line.setRoute(route);
    return this;
  }

  /** Loses all that is sent either way for a while. */
  public MatchClient<I> cut(Duration length) {
    return cut(Direction.UP, length).cut(Direction.DOWN, length);
  }

  /** Loses all that is sent one way for a while. This replaces an earlier cut, so zero ends one. */
  public MatchClient<I> cut(Direction direction, Duration length) {
    line.cut(direction, length);
    return this;
  }

  /** Hands it to a bot. Until then its input is blank. */
  public MatchClient<I> play(Bot<I> newBot) {
    if (scripts != null) {
      scripts.stop();
    }
    bot = newBot;
    botSinceNanos = match.nowNanos();
    return this;
  }

  /**
   * Plays a script from its next predicted tick on, one input a tick at any frame rate. After the
   * script its input is blank.
   */
  public MatchClient<I> play(InputScript<I> script) {
    if (scripts == null) {
      scripts = new ScriptPlayer<>(audited.inspection(), audited::scripted);
    }
    hold(match.game().blankInput());
    scripts.start(script);
    return this;
  }

  /** Says whether a script has inputs left to play. */
  public boolean isPlayingScript() {
    return scripts != null && scripts.isPlaying();
  }

  /** Gives one input in every frame from now on. */
  public MatchClient<I> hold(I input) {
    return play((view, seconds) -> input);
  }

  /** Sets its frames a second, from 1 to 1,000. The default is 60. */
  public MatchClient<I> frameRate(double framesPerSecond) {
    if (!(framesPerSecond >= 1 && framesPerSecond <= 1000)) {
      throw new IllegalArgumentException(
          "The frame rate is " + framesPerSecond + ". Use 1 to 1000.");
    }
    frameNanos = NANOS_PER_SECOND / framesPerSecond;
    return this;
  }

  /** Has it run no frame for a while, as when a game loads a level. */
  public MatchClient<I> stall(Duration length) {
    match.updates.move(
        this, Math.max(nextFrameNanos, (double) (match.nowNanos() + length.toNanos())));
    return this;
  }

  /**
   * Returns what this client holds of an entity at a tick, to compare with {@link Match#stateAt}.
   * For a predicted entity that is its stored prediction, and for any other the last state received
   * up to that tick. It is null if there is none.
   */
  public <S> @Nullable S stateAt(long tick, EntityId id, Class<S> kind) {
    ClientInspection inspection = audited.inspection();
    EntityView<S> view = game().find(id, kind);
    Object state = inspection.predictedAt(id.value(), tick);
    if (state == null && (view == null || !view.isPredicted())) {
      ClientInspection.Sample sample = inspection.receivedBy(id.value(), tick);
      state = sample == null ? null : sample.state();
    }
    return kind.isInstance(state) ? kind.cast(state) : null;
  }

  /** Has {@link ClientAssert} look only at what happens from now on. */
  public MatchClient<I> forgetOutcomes() {
    audited.outcomes.clear();
    return this;
  }

  @Override
  public String toString() {
    return "client " + index;
  }

  AuditedClient audited() {
    return audited;
  }

  void build(GameClientBuilder<I> builder) {
    builder.onFault(fault -> match.failures.faulted(toString(), fault));
    game = builder.build(line.transport());
    audited.start(game, match.isOverUdp() ? null : link().address());
  }

  I runFrame() {
    I input = askBot();
    audited.frameStarting(input, isPlayingScript());
    game().update(input);
    drawControlled();
    audited.frameEnded(input);
    return input;
  }

  private I askBot() {
    try {
      return bot.play(game(), (double) (match.nowNanos() - botSinceNanos) / NANOS_PER_SECOND);
    } catch (RuntimeException thrown) {
      throw new AssertionError("The bot of " + this + " failed: " + thrown, thrown);
    }
  }

  /**
   * Smoothing depends on which frames were drawn. A report draws the controlled entity, so it is
   * always drawn here: otherwise adding a report would change what a bot sees.
   */
  private void drawControlled() {
    for (Class<?> kind : controllable) {
      EntityView<?> view = game().controlled(kind);
      if (view != null) {
        var unused = view.rendered();
      }
    }
  }
}
