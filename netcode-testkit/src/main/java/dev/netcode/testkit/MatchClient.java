package dev.netcode.testkit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.Internals;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.VirtualClient;
import dev.netcode.transport.ConnectionState;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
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
  final OutcomeCounts tally = new OutcomeCounts();
  final ReconcileAudit audit;
  final DeliveryEvidence witness;
  // False for a client that was built from a game with other kinds, whose drawing goes unjudged.
  boolean sharesKinds;
  double frameNanos = NANOS_PER_SECOND / 60;
  // Fractional, so that a rate such as 59.94 does not drift by rounding.
  double nextFrameNanos;
  private final int index;
  private final Class<?>[] controllable;
  private @Nullable GameClient<I> game;
  private @Nullable ClientInspection inspection;
  private Bot<I> bot;
  private long botSinceNanos;
  private @Nullable ScriptPlayer<I> scripts;

  /** Hears the inputs that a script gives, which no frame carries. */
  Consumer<I> onScripted = input -> {};

  MatchClient(Match<I> match, int index, ClientLine line, double phase) {
    this.match = match;
    this.index = index;
    this.line = line;
    audit = new ReconcileAudit(this);
    witness = new DeliveryEvidence(this);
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
      scripts = new ScriptPlayer<>(inspection(), onScripted);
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
    match.scheduler.move(
        this, Math.max(nextFrameNanos, (double) (match.nowNanos() + length.toNanos())));
    return this;
  }

  /**
   * Returns what this client holds of an entity at a tick, to compare with {@link Match#stateAt}.
   * For a predicted entity that is its stored prediction, and for any other the last state received
   * up to that tick. It is null if there is none.
   */
  public <S> @Nullable S stateAt(long tick, EntityId id, Class<S> kind) {
    ClientInspection inspection = inspection();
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
    tally.clear();
    return this;
  }

  @Override
  public String toString() {
    return "client " + index;
  }

  ClientInspection inspection() {
    inspection = inspection != null ? inspection : Internals.ofClient(game());
    return inspection;
  }

  void build(GameClientBuilder<I> builder) {
    builder.onTick(tally::add).onFault(fault -> match.failures.faulted(toString(), fault));
    if (match.checksInvariants) {
      builder.onTick(audit::reported);
    }
    game = builder.build(line.transport());
    if (match.checksInvariants) {
      inspection().addProbe(audit);
    }
  }

  /** Says whether its connection lasts. One that has vanished never learns of its own end. */
  boolean isOpen() {
    return line.transport().state() != ConnectionState.CLOSED;
  }

  I runFrame() {
    I input = askBot();
    for (int audit = 0; audit < match.audits.size(); audit++) {
      match.audits.get(audit).frameStarting(this, input);
    }
    game().update(input);
    drawControlled();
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
   * Smoothing continues from the frame last drawn. Drawing here keeps a report, which draws this
   * entity, from changing what a bot sees, and so the run.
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
