package dev.netcode.benchmarks.output;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonStreamParser;
import java.awt.Color;
import java.io.FileReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.data.category.DefaultCategoryDataset;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Draws the results of one command as bars, a group for each run. */
@Command(name = "chart", description = "Draws the JSON of bandwidth runs, or of capacity runs.")
public final class ChartCommand implements Callable<Integer> {
  private static final String BITS = "bits per entity update";
  private static final String MICROS = "server CPU per client and tick (\u00b5s)";

  @Parameters(arity = "1..*", paramLabel = "FILE", description = "One or more results in each.")
  List<Path> files = List.of();

  @Option(names = "--out", required = true, paramLabel = "PNG", description = "Where to write.")
  Path out = Path.of("");

  private final DefaultCategoryDataset bars = new DefaultCategoryDataset();
  private String unit = "";

  @Override
  public Integer call() throws IOException {
    for (Path file : files) {
      try (Reader reader = new FileReader(file.toFile(), StandardCharsets.UTF_8)) {
        new JsonStreamParser(reader).forEachRemaining(run -> add(run.getAsJsonObject()));
      } catch (RuntimeException other) {
        throw new IOException(
            file + ": give the --json output of bandwidth or of capacity, and not of both", other);
      }
    }
    JFreeChart chart = ChartFactory.createBarChart(null, null, unit, bars);
    chart.getCategoryPlot().setBackgroundPaint(Color.WHITE);
    chart.getCategoryPlot().setRangeGridlinePaint(Color.LIGHT_GRAY);
    chart.getCategoryPlot().getDomainAxis().setMaximumCategoryLabelLines(3);
    ((BarRenderer) chart.getCategoryPlot().getRenderer()).setBarPainter(new StandardBarPainter());
    ChartUtils.saveChartAsPNG(out.toFile(), chart, 900, 420);
    return 0;
  }

  private void add(JsonObject run) {
    String itsUnit = run.has("bitsPerUpdate") ? BITS : MICROS;
    if (!unit.isEmpty() && !unit.equals(itsUnit)) {
      throw new JsonParseException("results of two commands");
    }
    unit = itsUnit;
    if (unit.equals(BITS)) {
      String label =
          "%s: %s Hz, %s ms, %.1f%% loss"
              .formatted(
                  run.get("movement").getAsString().replaceFirst("\\..*", ""),
                  run.get("snapshotHz"),
                  run.get("roundTripMs"),
                  100 * number(run, "loss"));
      bars.addValue(number(run, "bitsPerUpdate"), "default", label);
      bars.addValue(
          number(run.getAsJsonObject("acknowledgedOnly"), "bitsPerUpdate"),
          "acknowledged baselines only",
          label);
    } else {
      String label = "%s clients seeing %s".formatted(run.get("clients"), run.get("visible"));
      bars.addValue(number(run, "nanosPerClientTick") / 1e3, "netcode", label);
      bars.addValue(number(run, "kryonetNanosPerClientTick") / 1e3, "KryoNet", label);
      bars.addValue(number(run, "floorNanosPerClientTick") / 1e3, "sockets and AES-GCM", label);
    }
  }

  private static double number(JsonObject run, String name) {
    return run.get(name).getAsDouble();
  }
}
