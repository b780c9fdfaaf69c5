package dev.netcode.catalog;

import dev.netcode.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A game's declarations, checked and compiled. Immutable, so that any number of endpoints share it.
 *
 * @param version the game's version, or the empty string if it has none
 * @param neutralInput what a missing input turns into, or null for the default
 * @param immediateMessages the messages that do not wait for a client's drawing
 */
public record Catalog<I>(
    String name,
    String version,
    int tickRate,
    int ticksPerSnapshot,
    Schema<I> input,
    @Nullable UnaryOperator<I> neutralInput,
    List<EntityKind<?>> kinds,
    List<Supplier<?>> worldMotors,
    RecordTypes events,
    RecordTypes messages,
    Set<Class<?>> immediateMessages) {

  /**
   * The lowest id that a client gives a spawn which the server has not confirmed. Servers stay
   * below it, so such spawns come last in id order.
   */
  public static final long FIRST_PROVISIONAL_ID = 1L << 62;

  /** The regular expression that a version matches. It is safe to show, whoever wrote it. */
  public static final String VERSION_SYNTAX = "[A-Za-z0-9 ._+-]{1,32}";

  /** Returns the kind of a state record, or says how to register it. */
  @SuppressWarnings("unchecked") // The schema's class is compared with the one asked for.
  public <S> EntityKind<S> kind(Class<S> type) {
    for (int index = 0; index < kinds.size(); index++) {
      if (kinds.get(index).schema().type() == type) {
        return (EntityKind<S>) kinds.get(index);
      }
    }
    throw new IllegalArgumentException(
        String.format(
            "%1$s is not a registered kind of entity. Add .entity(%1$s.class, ...) to the Game builder.",
            type.getSimpleName()));
  }

  @SuppressWarnings("unchecked") // Records are final, so a state's class is exactly its type.
  public <S> EntityKind<S> kindOf(S state) {
    Objects.requireNonNull(state, "The state is null. Pass an instance of a registered record.");
    if (state instanceof Class<?> type) {
      throw new IllegalArgumentException(
          String.format("%1$s.class is not a state. Pass new %1$s(...).", type.getSimpleName()));
    }
    return kind((Class<S>) state.getClass());
  }

  /** Returns the same game, with its events rounded as recordings of version 1 hold them. */
  public Catalog<I> withEventsOfVersionOne() {
    return new Catalog<>(
        name,
        version,
        tickRate,
        ticksPerSnapshot,
        input,
        neutralInput,
        kinds,
        worldMotors,
        events.asInVersionOne(),
        messages,
        immediateMessages);
  }

  /** Says whether a client's prediction can involve entities that it otherwise draws delayed. */
  public boolean hasInteractions() {
    return !worldMotors.isEmpty() || predictsByDistance();
  }

  public boolean predictsByDistance() {
    return kinds.stream().anyMatch(kind -> kind.predictionRange() != null);
  }

  public boolean hasRiders() {
    return kinds.stream().anyMatch(kind -> kind.schema().geometry().canRide());
  }

  public double toTicks(double nanos) {
    return nanos * tickRate / 1e9;
  }

  public double toNanos(double ticks) {
    return ticks * 1e9 / tickRate;
  }

  /** Returns everything that a client and a server must agree on, one fact on each line. */
  public List<String> description() {
    List<String> lines = new ArrayList<>();
    lines.add("game name " + name);
    lines.add("tick rate " + tickRate);
    // Platforms print a double differently.
    lines.add(
        "snapshot rate "
            + (tickRate % ticksPerSnapshot == 0
                ? String.valueOf(tickRate / ticksPerSnapshot)
                : tickRate + "/" + ticksPerSnapshot));
    lines.add("input " + input.name());
    lines.addAll(input.description());
    for (EntityKind<?> kind : kinds) {
      lines.add(
          String.format(
              "entity %s, %s drive%s",
              kind.name(),
              kind.controlMode().name().toLowerCase(Locale.ROOT),
              kind.predictedEverywhere()
                  ? ", predicted everywhere"
                  : kind.predictionRange() != null ? ", predicted by distance" : ""));
      if (kind.showsPlayer()) {
        lines.add("entity " + kind.name() + " shows its player");
      }
      lines.addAll(kind.schema().description());
    }
    if (!worldMotors.isEmpty()) {
      lines.add("world motors " + worldMotors.size());
    }
    events.describe(lines);
    messages.describe(lines);
    return lines;
  }
}
