package dev.netcode.arena.window;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.math.MathUtils;
import dev.netcode.client.Drawing;

/** What a player can change to see why each technique matters. */
public final class Conditions {
  public static final int MAX_LATENCY_MILLIS = 1000;
  public static final int MAX_LOSS_PERCENT = 50;

  private int latencyMillis;
  private int lossPercent;
  private boolean prediction = true;
  private boolean smoothing = true;
  private boolean interpolation = true;
  private boolean overlay = true;

  public Conditions(int latencyMillis, int lossPercent) {

    impair(latencyMillis, lossPercent);
  }

  void press(int key) {
    switch (key) {
      case Keys.NUM_1 -> impair(latencyMillis - 50, lossPercent);
      case Keys.NUM_2 -> impair(latencyMillis + 50, lossPercent);
      case Keys.NUM_3 -> impair(latencyMillis, lossPercent - 5);
      case Keys.NUM_4 -> impair(latencyMillis, lossPercent + 5);
      case Keys.NUM_5 -> prediction = !prediction;
      case Keys.NUM_6 -> smoothing = !smoothing;
      case Keys.NUM_7 -> interpolation = !interpolation;
      case Keys.NUM_8 -> overlay = !overlay;
      default -> {}
    }
  }

  int latencyMillis() {
    return latencyMillis;
  }

  int lossPercent() {
    return lossPercent;
  }

  Drawing drawing() {
    return new Drawing(prediction, smoothing, interpolation);
  }

  boolean showsOverlay() {
    return overlay;
  }

  private void impair(int millis, int percent) {
    latencyMillis = MathUtils.clamp(millis, 0, MAX_LATENCY_MILLIS);
    lossPercent = MathUtils.clamp(percent, 0, MAX_LOSS_PERCENT);
  }
}
