package dev.netcode.testkit;

import dev.netcode.bridge.Internals;
import dev.netcode.bridge.PredictionProbe;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import java.util.ArrayList;
import java.util.List;

/**
 * Records the input that a client simulates in each tick, whether a bot plays it in a match or a
 * person in the real game. Use it on the thread that updates the client.
 *
 * @param <I> the input record
 */
public final class InputRecorder<I> {
  private final Game<I> game;
  private final List<I> inputs = new ArrayList<>();
  private boolean recording = true;

  private InputRecorder(Game<I> game) {
    this.game = game;
  }

  /** Records from the next predicted tick on, for up to {@link InputScript#MAX_TICKS}. */
  public static <I> InputRecorder<I> start(Game<I> game, GameClient<I> client) {
    InputRecorder<I> recorder = new InputRecorder<>(game);
    Internals.ofClient(client).addProbe(recorder.new Probe());
    return recorder;
  }

  /** Stops, and returns what was recorded. */
  public InputScript<I> stop() {
    recording = false;
    return new InputScript<>(game, inputs);
  }

  private final class Probe implements PredictionProbe {
    // Replayed ticks are simulated too, and are not new.
    private boolean fresh;

    @Override
    public void predicting(long tick) {
      fresh = recording && inputs.size() < InputScript.MAX_TICKS;
    }

    @Override
    @SuppressWarnings("unchecked") // A client simulates only its game's input record.
    public void simulating(long tick, Object input) {
      if (fresh) {
        fresh = false;
        inputs.add((I) input);
      }
    }
  }
}
