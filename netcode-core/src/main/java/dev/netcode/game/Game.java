package dev.netcode.game;

import static dev.netcode.history.ImmutableLists.toImmutableList;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.ControlMode;
import dev.netcode.catalog.EntityKind;
import dev.netcode.catalog.RecordTypes;
import dev.netcode.schema.RecordRole;
import dev.netcode.schema.RecordSource;
import dev.netcode.schema.RecordSources;
import dev.netcode.schema.Schema;
import dev.netcode.schema.SealedCases;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a client and a server share: the input, the kinds of entity, the events, the messages and
 * the rates. Immutable and thread-safe. Build it once and use it for every endpoint.
 *
 * @param <I> the input record
 */
public final class Game<I> {
  private final Catalog<I> catalog;

  private Game(Catalog<I> catalog) {
    this.catalog = catalog;
  }

  /**
   * Starts a game's declaration.
   *
   * @param name compared on joining, as is the {@linkplain Builder#version version}
   */
  public static <I> Builder<I> builder(String name, Class<I> input) {
    return new Builder<>(name, input);
  }

  /** Returns the name. */
  public String name() {
    return catalog.name();
  }

  /** Returns the version, or the empty string if none was set. */
  public String version() {
    return catalog.version();
  }

  /** Returns the ticks a second. */
  public int tickRate() {
    return catalog.tickRate();
  }

  /** Returns the ticks from one snapshot to the next. */
  public int ticksPerSnapshot() {
    return catalog.ticksPerSnapshot();
  }

  /**
   * Returns the input of a player who does nothing: all zero and false. Of a sealed type it is the
   * case whose name comes first.
   */
  public I blankInput() {
    return catalog.input().blank();
  }

  /**
   * Returns the compiled declarations. The client and server packages need them, and Java has no
   * narrower access across packages. No other module can use the result.
   *
   * @hidden
   */
  @SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc does allow @hidden on a method.
  public Catalog<I> catalog() {
    return catalog;
  }

  /**
   * Declares a game. The order of the calls does not matter, except among world motors.
   *
   * @param <I> the input record
   */
  public static final class Builder<I> {
    private static final int MIN_RATE = 5;
    private static final int MAX_RATE = 240;
    private static final int USUAL_SNAPSHOT_RATE = 30;

    private final String name;
    private final Class<I> input;
    private final RecordSource source;
    private final Map<Class<?>, KindDeclaration> declarations;
    private final Set<Class<?>> predictedEverywhere = new HashSet<>();
    private final Set<Class<?>> events;
    private final Set<Class<?>> messages;
    private final Set<Class<?>> immediateMessages = new HashSet<>();
    private final Map<Class<?>, EntityKind.PredictionRange> ranges = new HashMap<>();
    private final List<Supplier<?>> worldMotors = new ArrayList<>();
    private final Set<Class<?>> showingPlayer = new HashSet<>();
    private String version = "";
    private int tickRate = 60;
    private int snapshotRate;
    private @Nullable UnaryOperator<I> neutralInput;

    private Builder(String name, Class<I> input) {
      this.name = name;
      this.input = input;
      source = RecordSources.in(input.getClassLoader());
      // Types are numbered by name, so that two sides may register them in any order.
      declarations = new TreeMap<>(source.byName());
      events = new TreeSet<>(source.byName());
      messages = new TreeSet<>(source.byName());
    }

    /**
     * Sets the version. A server refuses a client of any other, and that client finds both in
     * {@link dev.netcode.transport.Disconnect#versions()}. Change it whenever a motor changes,
     * because the library can compare only the records.
     *
     * @param text 1 to 32 ASCII letters, digits, spaces and the characters {@code . _ + -}
     */
    public Builder<I> version(String text) {
      Objects.requireNonNull(text, "The version is null. Pass one such as \"1.4.2\".");
      if (!text.matches(Catalog.VERSION_SYNTAX)) {
        throw new IllegalArgumentException(
            String.format(
                "The version is \"%s\". Use 1 to 32 ASCII letters, digits, spaces and . _ + -, as in \"1.4.2\".",
                text));
      }
      version = text;
      return this;
    }

    /** Sets the ticks a second, from 5 to 240. The default is 60. */
    public Builder<I> tickRate(int ticksPerSecond) {
      tickRate = checkedRate("tick", ticksPerSecond);
      return this;
    }

    /**
     * Sets the snapshots a second, from 5 up, which must divide the tick rate. The default is the
     * rate nearest to 30 that is a whole number of ticks.
     */
    public Builder<I> snapshotRate(int snapshotsPerSecond) {
      snapshotRate = checkedRate("snapshot", snapshotsPerSecond);
      return this;
    }

    /** Registers a kind of entity that a player's input drives. */
    public <S> Builder<I> entity(Class<S> state, Supplier<? extends Motor<S, I>> motors) {
      return register(state, new KindDeclaration(ControlMode.INPUT, motors));
    }

    /** Registers a kind of entity that only server code changes, such as a door or the score. */
    public Builder<I> entity(Class<?> state) {
      return register(state, new KindDeclaration(ControlMode.SERVER, null));
    }

    /** Registers a kind of entity that moves by itself, such as a lift or a rocket. */
    public <S> Builder<I> autonomous(
        Class<S> state, Supplier<? extends AutonomousMotor<S>> motors) {
      return register(state, new KindDeclaration(ControlMode.AUTONOMOUS, motors));
    }

    /**
     * Tells every client that sees an entity of a kind which player it belongs to, through {@code
     * EntityView.playerId()}. For any other kind that stays on the server.
     */
    public Builder<I> showPlayer(Class<?> state) {
      showingPlayer.add(state);
      return this;
    }

    /**
     * Has every client predict a kind, as it does its own entity, instead of drawing it delayed.
     * Such a kind travels exactly, and another player's is driven by their last relayed input. If
     * its movement turns out to depend on an {@code @OwnerOnly} field, the server logs that field's
     * name, and clients draw other players' entities of the kind delayed.
     */
    public Builder<I> predictEverywhere(Class<?> state) {
      predictedEverywhere.add(state);
      return this;
    }

    /**
     * Has a client predict the entities of a kind that are within a distance of anything else that
     * it predicts: what it owns, and what is predicted everywhere. The server takes speeds and the
     * client's lag into account, so an entity is predicted before it gets that near. When the
     * budget is short, the farthest are drawn delayed instead.
     *
     * @param distance between positions. Make it more than the distance at which the two can touch.
     */
    public Builder<I> predictWithin(Class<?> state, float distance) {
      return predictWithin(state, distance, 0);
    }

    /**
     * Like {@link #predictWithin(Class, float)}, but keeps piles whole. An entity of this kind is
     * also predicted if it is within {@code touching} of another that is predicted by distance.
     */
    public Builder<I> predictWithin(Class<?> state, float distance, float touching) {
      if (!(distance > 0
          && Float.isFinite(distance)
          && touching >= 0
          && Float.isFinite(touching))) {
        throw new IllegalArgumentException(
            String.format(
                "%s is predicted within %s, and touches at %s. Use finite distances, the first above 0.",
                state.getSimpleName(), distance, touching));
      }
      ranges.put(state, new EntityKind.PredictionRange(distance, touching));
      return this;
    }

    /**
     * Adds a world motor. World motors run in the order in which they were added, after the
     * entities' own motors. The supplier is called once for each endpoint.
     */
    public Builder<I> world(Supplier<? extends WorldMotor<I>> motors) {
      worldMotors.add(Objects.requireNonNull(motors, "The supplier of a world motor is null."));
      return this;
    }

    /** Registers a record that motors or server code emit, or every case of a sealed interface. */
    public Builder<I> event(Class<?> type) {
      events.addAll(SealedCases.of(source, type));
      return this;
    }

    /**
     * Registers a record that either side may send as a message, or every case of a sealed
     * interface. A client gets a reliable one when its drawing reaches the tick at which the server
     * sent it, and at most 250 ms after it arrives.
     */
    public Builder<I> message(Class<?> type) {
      messages.addAll(SealedCases.of(source, type));
      return this;
    }

    /**
     * Registers a message that a client gets as soon as it arrives, such as a line of chat. It may
     * overtake other reliable messages that wait for the drawing.
     */
    public Builder<I> immediateMessage(Class<?> type) {
      immediateMessages.addAll(SealedCases.of(source, type));
      return message(type);
    }

    /**
     * Says what the last input turns into once a player's inputs stay away. By default everything
     * becomes zero or false, except angles, rotations and the case of a sealed type, which stay.
     */
    public Builder<I> neutralInput(UnaryOperator<I> fromLastInput) {
      neutralInput = fromLastInput;
      return this;
    }

    /**
     * Checks and compiles the records.
     *
     * @throws IllegalArgumentException naming the record, the component and the fix
     */
    public Game<I> build() {
      Schema<I> inputSchema = Schema.of(source, input, RecordRole.INPUT);
      predictedEverywhere.forEach(type -> requireRegistered(type, "is predicted everywhere"));
      showingPlayer.forEach(type -> requireRegistered(type, "is to show its player"));
      ranges.keySet().forEach(type -> requireRegistered(type, "is predicted by distance"));
      List<EntityKind<?>> kinds = new ArrayList<>();
      declarations.forEach(
          (type, declaration) ->
              kinds.add(
                  new EntityKind<>(
                      kinds.size(),
                      Schema.of(source, type, RecordRole.STATE),
                      declaration.controlMode(),
                      declaration.motors(),
                      showingPlayer.contains(type),
                      predictedEverywhere.contains(type),
                      ranges.get(type))));
      return new Game<>(
          new Catalog<>(
              name,
              version,
              tickRate,
              ticksPerSnapshot(),
              inputSchema,
              neutralInput,
              List.copyOf(kinds),
              List.copyOf(worldMotors),
              new RecordTypes(source, "event", events),
              new RecordTypes(source, "message", messages),
              Set.copyOf(immediateMessages)));
    }

    private void requireRegistered(Class<?> type, String how) {
      if (!declarations.containsKey(type)) {
        throw new IllegalArgumentException(
            String.format(
                "%s %s but not registered. Add .entity or .autonomous for it.",
                type.getSimpleName(), how));
      }
    }

    private int ticksPerSnapshot() {
      if (snapshotRate == 0) {
        return Math.max(1, Math.round((float) tickRate / USUAL_SNAPSHOT_RATE));
      }
      if (tickRate % snapshotRate != 0) {
        throw new IllegalArgumentException(
            String.format(
                "A snapshot rate of %d does not divide the tick rate of %d. Use one of %s.",
                snapshotRate,
                tickRate,
                IntStream.rangeClosed(MIN_RATE, tickRate)
                    .filter(rate -> tickRate % rate == 0)
                    .boxed()
                    .collect(toImmutableList())));
      }
      return tickRate / snapshotRate;
    }

    private Builder<I> register(Class<?> state, KindDeclaration declaration) {
      if (declarations.putIfAbsent(state, declaration) != null) {
        throw new IllegalArgumentException(
            state.getSimpleName() + " is registered twice. Give each kind its own record.");
      }
      return this;
    }

    private static int checkedRate(String what, int rate) {
      if (rate < MIN_RATE || rate > MAX_RATE) {
        throw new IllegalArgumentException(
            String.format(
                "The %s rate is %d. Use %d to %d a second.", what, rate, MIN_RATE, MAX_RATE));
      }
      return rate;
    }

    private record KindDeclaration(ControlMode controlMode, @Nullable Supplier<?> motors) {}
  }
}
