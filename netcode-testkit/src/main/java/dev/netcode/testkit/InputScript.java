package dev.netcode.testkit;

import dev.netcode.bridge.GameModel;
import dev.netcode.bridge.RecordType;
import dev.netcode.bridge.RecordType.Precision;
import dev.netcode.game.Game;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * An input for each of a run of ticks, for {@link MatchClient#play(InputScript)}. Immutable. Write
 * one with {@link #builder}, or take one from an {@link InputRecorder}.
 *
 * <p>Ticks are counted as the client predicts them, so a jump of its clock neither skips nor
 * repeats an input.
 *
 * @param <I> the input record
 */
public final class InputScript<I> {
  /** The most ticks in a script: 4.6 hours at 60 a second. */
  public static final int MAX_TICKS = 1_000_000;

  private final Game<I> game;
  private final List<I> inputs;

  InputScript(Game<I> game, List<I> inputs) {
    this.game = game;
    this.inputs = List.copyOf(inputs);
  }

  /** Starts writing a script. */
  public static <I> Builder<I> builder(Game<I> game) {
    return new Builder<>(game);
  }

  /**
   * Reads what {@link #save} wrote.
   *
   * @throws IOException if the file is damaged, or is for another input record or tick rate
   */
  public static <I> InputScript<I> load(Game<I> game, Path file) throws IOException {
    return new InputScript<>(game, ScriptFile.read(game, file));
  }

  /** Writes it to a versioned binary file, replacing any that is there. */
  public void save(Path file) throws IOException {
    ScriptFile.write(game, inputs, file);
  }

  /** Returns the input of each tick, rounded as a motor gets it. */
  public List<I> inputs() {
    return inputs;
  }

  /** Returns how long it plays. */
  public Duration length() {
    return Duration.ofSeconds(inputs.size()).dividedBy(game.tickRate());
  }

  Game<I> game() {
    return game;
  }

  /**
   * Writes a script step by step.
   *
   * @param <I> the input record
   */
  public static final class Builder<I> {
    private final Game<I> game;
    private final List<I> inputs = new ArrayList<>();

    private Builder(Game<I> game) {
      this.game = game;
    }

    /** Like {@link #hold(Object, long)}, for the nearest number of ticks and at least one. */
    public Builder<I> hold(I input, Duration length) {
      if (length.isNegative() || length.isZero()) {
        throw new IllegalArgumentException("The step lasts " + length + ". Use a positive time.");
      }
      double seconds = (double) length.toSeconds() + length.toNanosPart() / 1e9;
      return hold(input, Math.max(1, Math.round(seconds * game.tickRate())));
    }

    /** Holds an input for some ticks. A press in it is one press, in the first of them. */
    public Builder<I> hold(I input, long ticks) {
      if (ticks < 1 || ticks > MAX_TICKS - inputs.size()) {
        throw new IllegalArgumentException(
            "The step lasts %d ticks. Use 1 or more, and at most %d in all."
                .formatted(ticks, MAX_TICKS));
      }
      RecordType<I> schema = new GameModel<>(game).input();
      long[] lanes = schema.pack(Precision.ROUNDED, input);
      inputs.add(schema.unpack(Precision.ROUNDED, lanes));
      for (int lane : schema.pressLanes()) {
        lanes[lane] = 0;
      }
      inputs.addAll(Collections.nCopies((int) ticks - 1, schema.unpack(Precision.ROUNDED, lanes)));
      return this;
    }

    /** Returns the script. */
    public InputScript<I> build() {
      return new InputScript<>(game, inputs);
    }
  }
}
