package dev.netcode.testkit.report;

import com.google.gson.JsonArray;
import dev.netcode.report.Correction;
import dev.netcode.report.Correction.Cause;
import java.util.EnumMap;
import java.util.Map;

/**
 * Keeps every frame around the worst correction of each cause, even when the rest of a long run is
 * thinned.
 */
final class CloseUps {
  private static final int FRAMES_EACH_SIDE = 60;

  private final double[][] recent = new double[FRAMES_EACH_SIDE][FrameSeries.WIDTH];
  private final Map<Cause, CloseUp> byCause = new EnumMap<>(Cause.class);
  private long frames;

  void corrected(Correction correction) {
    CloseUp worst = byCause.get(correction.cause());
    if (worst != null && worst.distance() >= correction.distance()) {
      return;
    }
    FrameSeries timeline = new FrameSeries();
    for (long frame = Math.max(0, frames - FRAMES_EACH_SIDE); frame < frames; frame++) {
      timeline.add(recent[(int) (frame % FRAMES_EACH_SIDE)]);
    }
    byCause.put(
        correction.cause(),
        new CloseUp(correction.distance(), frames + FRAMES_EACH_SIDE, timeline));
  }

  void add(double[] frame) {
    System.arraycopy(frame, 0, recent[(int) (frames % FRAMES_EACH_SIDE)], 0, FrameSeries.WIDTH);
    for (CloseUp closeUp : byCause.values()) {
      if (frames < closeUp.endFrame()) {
        closeUp.timeline().add(frame);
      }
    }
    frames++;
  }

  /** Returns none where the timeline has every frame anyway, or where there is little room. */
  JsonArray toJson(int maxRows) {
    JsonArray json = new JsonArray();
    if (frames > maxRows && maxRows >= 2 * FRAMES_EACH_SIDE * byCause.size()) {
      byCause.values().forEach(closeUp -> json.add(closeUp.timeline().toJson(maxRows)));
    }
    return json;
  }

  private record CloseUp(double distance, long endFrame, FrameSeries timeline) {}
}
