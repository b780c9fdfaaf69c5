package dev.netcode.benchmarks.bandwidth;

import dev.netcode.math.Vec3;
import dev.netcode.testkit.network.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Every player's frames, one player after another, as a loop. */
record MotionRecording(List<Frame> frames, int framesPerSecond) {
  private static final List<String> COLUMNS =
      List.of("tick", "player", "x", "y", "z", "yaw", "pitch", "t_ms");
  private static final double MAX_MAGNITUDE = 1e7;
  private static final int MAX_FRAMES_PER_SECOND = 240;

  /**
   * One row.
   *
   * @param entering whether the player was absent in the frame before
   */
  record Frame(BodyPose pose, boolean entering) {}

  static MotionRecording read(Path path) throws IOException {
    Table table = Table.read(path, COLUMNS);
    Map<String, SortedMap<Long, BodyPose>> tracks = new TreeMap<>();
    TreeMap<Long, Integer> rowsByTick = new TreeMap<>();
    for (int row = 0; row < table.size(); row++) {
      long tick = tick(table, row);
      String player = table.text(row, "player").toLowerCase(Locale.ROOT);
      if (player.isEmpty()) {
        throw table.error(row, "player", "is empty; name the player in every row");
      }
      if (tracks.computeIfAbsent(player, name -> new TreeMap<>()).put(tick, pose(table, row))
          != null) {
        throw table.error(row, "tick", "comes twice for this player; keep one row");
      }
      rowsByTick.putIfAbsent(tick, row);
    }
    if (rowsByTick.size() < 2) {
      throw new IOException(path + ": a recording needs rows of at least two ticks");
    }
    List<Frame> frames = new ArrayList<>();
    for (SortedMap<Long, BodyPose> track : tracks.values()) {
      track.forEach((tick, pose) -> frames.add(new Frame(pose, !track.containsKey(tick - 1))));
    }
    if (frames.stream().filter(Frame::entering).count() > frames.size() / 2) {
      throw new IOException(path + ": most rows follow a gap; let tick count frames one by one");
    }
    return new MotionRecording(frames, rate(table, rowsByTick));
  }

  Frame frame(long index) {
    return frames.get((int) (index % frames.size()));
  }

  private static int rate(Table table, TreeMap<Long, Integer> rowsByTick) throws IOException {
    int first = rowsByTick.firstEntry().getValue();
    int last = rowsByTick.lastEntry().getValue();
    String advice = "give milliseconds";
    double millis =
        table
            .number(last, "t_ms", advice)
            .subtract(table.number(first, "t_ms", advice))
            .doubleValue();
    long rate = Math.round(1000.0 * (rowsByTick.lastKey() - rowsByTick.firstKey()) / millis);
    if (rate < 1 || rate > MAX_FRAMES_PER_SECOND) {
      throw table.error(last, "t_ms", "does not make 1 to 240 ticks a second; " + advice);
    }
    return (int) rate;
  }

  private static long tick(Table table, int row) throws IOException {
    String advice = "give the frame's number";
    BigDecimal tick = table.number(row, "tick", advice);
    try {
      return tick.longValueExact();
    } catch (ArithmeticException fractionalOrHuge) {
      throw table.error(row, "tick", "is not a whole number of up to 18 digits; " + advice);
    }
  }

  private static BodyPose pose(Table table, int row) throws IOException {
    return new BodyPose(
        new Vec3(
            measure(table, row, "x", "give metres"),
            measure(table, row, "y", "give metres"),
            measure(table, row, "z", "give metres")),
        measure(table, row, "yaw", "give degrees"),
        measure(table, row, "pitch", "give degrees"));
  }

  private static float measure(Table table, int row, String column, String advice)
      throws IOException {
    double value = table.number(row, column, advice).doubleValue();
    if (Math.abs(value) > MAX_MAGNITUDE) {
      throw table.error(row, column, "is beyond ten million; " + advice);
    }
    return (float) value;
  }
}
