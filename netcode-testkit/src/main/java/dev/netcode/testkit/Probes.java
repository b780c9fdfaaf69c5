package dev.netcode.testkit;

import dev.netcode.prediction.ClientInspection;
import dev.netcode.prediction.PredictionProbe;

/** Two probes on one client. */
record Probes(PredictionProbe first, PredictionProbe second) implements PredictionProbe {
  static void add(ClientInspection client, PredictionProbe probe) {
    client.watch(new Probes(client.probe(), probe));
  }

  @Override
  public void starting(long serverTick, long lastTick) {
    first.starting(serverTick, lastTick);
    second.starting(serverTick, lastTick);
  }

  @Override
  public void jumping(long lastTick) {
    first.jumping(lastTick);
    second.jumping(lastTick);
  }

  @Override
  public void predicting(long tick) {
    first.predicting(tick);
    second.predicting(tick);
  }

  @Override
  public void reconciling(long serverTick) {
    first.reconciling(serverTick);
    second.reconciling(serverTick);
  }

  @Override
  public void reconciled() {
    first.reconciled();
    second.reconciled();
  }

  @Override
  public void simulating(long tick, Object input) {
    first.simulating(tick, input);
    second.simulating(tick, input);
  }
}
