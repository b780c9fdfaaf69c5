package dev.netcode.testkit.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.Arrays;

/** A row for each frame. When it is full, neighbours merge, and each row stands for more frames. */
final class FrameSeries {
  static final int MAX_ROWS = 16_384;
  private static final Column[] COLUMNS = Column.values();
  static final int WIDTH = COLUMNS.length;

  private double[] cells = new double[64 * WIDTH];
  private int rows;
  private long framesPerRow = 1;
  private long frames;

  void add(double[] frame) {
    if (frames++ % framesPerRow != 0) {
      merge(frame, 0, cells, rows - 1);
      return;
    }
    if (rows == MAX_ROWS) {
      cells = merged(2);
      rows /= 2;
      framesPerRow *= 2;
    }
    if (rows * WIDTH == cells.length) {
      cells = Arrays.copyOf(cells, 2 * cells.length);
    }
    System.arraycopy(frame, 0, cells, rows++ * WIDTH, WIDTH);
  }

  JsonObject toJson(int maxRows) {
    int group = Math.max(1, (rows + maxRows - 1) / maxRows);
    double[] thinned = merged(group);
    JsonObject json = new JsonObject();
    json.addProperty("framesPerRow", framesPerRow * group);
    for (Column column : COLUMNS) {
      JsonArray values = new JsonArray();
      for (int cell = column.index(); cell < thinned.length; cell += WIDTH) {
        values.add(Json.number(thinned[cell]));
      }
      json.add(column.name(), values);
    }
    return json;
  }

  private double[] merged(int group) {
    double[] result = new double[(rows + group - 1) / group * WIDTH];
    for (int row = 0; row < rows; row++) {
      if (row % group == 0) {
        System.arraycopy(cells, row * WIDTH, result, row / group * WIDTH, WIDTH);
      } else {
        merge(cells, row, result, row / group);
      }
    }
    return result;
  }

  private static void merge(double[] from, int fromRow, double[] into, int intoRow) {
    int source = fromRow * WIDTH;
    int target = intoRow * WIDTH;
    int correction = Column.CORRECTION.index();
    boolean peak = from[source + correction] > into[target + correction];
    for (int index = 0; index < WIDTH; index++) {
      into[target + index] =
          COLUMNS[index].merge.apply(into[target + index], from[source + index], peak);
    }
  }
}
