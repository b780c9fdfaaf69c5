package dev.netcode.arena.window;

import dev.netcode.arena.rules.Rules;
import dev.netcode.client.ClientStats;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import java.util.ArrayDeque;

/** The last four seconds of prediction, a column for each tick. */
final class NetGraph {
  private static final int TICKS = 4 * Rules.TICK_RATE;
  private static final float LEFT = 534;
  private static final float BASE = 40;
  private static final float HEIGHT = 54;

  private final ArrayDeque<TickReport> reports = new ArrayDeque<>();
  private long bytesCounted;
  private double bytesPerSecond;
  private float secondsSinceCount;

  void add(TickReport report) {
    reports.addLast(report);
    if (reports.size() > TICKS) {
      reports.removeFirst();
    }
  }

  void paint(Screen screen, ClientStats stats, float frameSeconds) {
    secondsSinceCount += frameSeconds;
    screen.fill(Panel.GRAPH);
    screen.rect(LEFT, BASE, 2 * TICKS, HEIGHT, Palette.BACKDROP);
    float x = LEFT;
    for (TickReport report : reports) {
      // The full height is 36 ticks of prediction, or half a metre of correction.
      float ahead = Math.min(HEIGHT, 1.5f * (float) (report.inputTick() - report.serverTick()));
      screen.rect(x, BASE, 2, Math.max(0, ahead), Palette.faded(Palette.LINK, 0.45f));
      if (report.outcome() != Outcome.NONE) {
        screen.rect(x, BASE - 6, 2, 4, Palette.GOOD);
      }
      if (!report.corrections().isEmpty()) {
        float size = Math.min(HEIGHT, 4 + 100 * (float) report.correction());
        screen.rect(x, BASE, 2, size, Palette.BAD);
      }
      x += 2;
    }
    Labels labels = screen.labels();
    labels.startingAt(LEFT, 28, 160, "ticks predicted", Palette.LINK);
    labels.centredIn(Panel.GRAPH, LEFT + TICKS, 28, "snapshots", Palette.GOOD);
    labels.endingAt(LEFT + 2 * TICKS, 28, 160, "corrections", Palette.BAD);
    paintFigures(labels, stats);
  }

  private void paintFigures(Labels labels, ClientStats stats) {
    if (secondsSinceCount >= 1) {
      long bytes = stats.bytesReceived() - bytesCounted;
      bytesPerSecond = (double) bytes / secondsSinceCount;
      bytesCounted = stats.bytesReceived();
      secondsSinceCount = 0;
    }
    String[] figures = {
      "round trip %.0f ms".formatted(stats.roundTripMillis()),
      "loss %.1f%%".formatted(100 * stats.loss()),
      "down %.1f kB/s".formatted(bytesPerSecond / 1000),
      "view delay %.0f ms".formatted(stats.viewDelayMillis()),
      "late inputs " + stats.lateInputs(),
      "corrections " + stats.corrections()
    };
    for (int index = 0; index < figures.length; index++) {
      float top = index < 3 ? 133 : 114;
      labels.startingAt(LEFT + index % 3 * 165, top, 150, figures[index], Palette.TEXT);
    }
  }
}
