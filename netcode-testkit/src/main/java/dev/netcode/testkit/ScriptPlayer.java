package dev.netcode.testkit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.PredictionProbe;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.Consumer;

/** Gives a client a script's inputs tick by tick, which frames alone could not. */
final class ScriptPlayer<I> implements PredictionProbe {
  private final ClientInspection client;
  private final Consumer<I> listener;
  private Iterator<I> inputs = Collections.emptyIterator();
  private Runnable release = () -> {};

  ScriptPlayer(ClientInspection client, Consumer<I> listener) {
    this.listener = listener;
    this.client = client;
    client.addProbe(this);
  }

  void start(InputScript<I> script) {
    inputs = script.inputs().iterator();
    I blank = script.game().blankInput();
    release = () -> client.submitInput(blank);
  }

  void stop() {
    inputs = Collections.emptyIterator();
    release = () -> {};
  }

  boolean isPlaying() {
    return inputs.hasNext();
  }

  @Override
  public void predicting(long tick) {
    if (inputs.hasNext()) {
      I input = inputs.next();
      listener.accept(input);
      client.submitInput(input);
    } else {
      // The script may have ended in the middle of a frame.
      release.run();
    }
  }
}
