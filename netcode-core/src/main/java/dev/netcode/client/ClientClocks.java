package dev.netcode.client;

import dev.netcode.catalog.Catalog;
import dev.netcode.protocol.ClientSession;
import dev.netcode.timing.PredictionClock;
import dev.netcode.timing.ViewClock;

/**
 * A client's two clocks, steered by the times at which things arrive. The prediction clock runs
 * ahead of the server, and the view clock behind it.
 */
final class ClientClocks implements ClientSession.TimingListener {
  // A client that decodes no entities needs only a rough view clock. Steering that at every
  // snapshot would be a fifth of its work.
  private static final int ROUGH_VIEW_STRIDE = 4;

  final PredictionClock prediction;
  final ViewClock view;
  private final long viewStrideTicks;
  private long newestTick;
  private long newestArrivalNanos;

  ClientClocks(Catalog<?> catalog, ClientSettings settings) {
    prediction = new PredictionClock(catalog.tickRate());
    prediction.setExtraMargin(settings.extraLeadNanos);
    prediction.setHistoryTicks(settings.historyTicks);
    view = new ViewClock(catalog.tickRate(), catalog.ticksPerSnapshot());
    viewStrideTicks =
        settings.decodingEntities ? 1 : (long) ROUGH_VIEW_STRIDE * catalog.ticksPerSnapshot();
  }

  /** Starts the prediction clock from the newest snapshot. */
  void startPrediction(long roundTripNanos, long nowNanos) {
    prediction.start(newestTick, newestArrivalNanos, roundTripNanos, nowNanos);
    prediction.advance(nowNanos);
  }

  @Override
  public void newerSnapshot(long tick, long arrivalNanos, long roundTripNanos) {
    newestTick = tick;
    newestArrivalNanos = arrivalNanos;
    if (prediction.isStarted()) {
      prediction.snapshot(tick, arrivalNanos, roundTripNanos);
    }
  }

  @Override
  public void inputArrived(long tick, double earlyTicks, long reportedNanos) {
    if (prediction.isStarted()) {
      prediction.arrived(tick, earlyTicks, reportedNanos);
    }
  }

  @Override
  public void entitiesArrived(long tick, long arrivalNanos, boolean decoded) {
    if (!decoded) {
      view.undecodable(tick);
    } else if (tick % viewStrideTicks == 0 || !view.isStarted()) {
      view.snapshot(tick, arrivalNanos);
    }
  }
}
