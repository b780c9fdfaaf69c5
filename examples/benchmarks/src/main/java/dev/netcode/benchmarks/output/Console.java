package dev.netcode.benchmarks.output;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every measuring command shares: it checks options and prints a record of figures. */
public final class Console {
  private static final JsonSerializer<Double> ROUNDED =
      (value, type, context) ->
          new JsonPrimitive(BigDecimal.valueOf(value).round(new MathContext(4)).doubleValue());
  private static final Gson GSON =
      new GsonBuilder().registerTypeAdapter(Double.class, ROUNDED).create();

  @Spec(Spec.Target.MIXEE)
  CommandSpec command = CommandSpec.create();

  @Option(names = "--json", description = "Print one line of JSON.")
  boolean json;

  /** Refuses an option outside a range. */
  public void requireBetween(String option, double value, long least, long most) {
    if (!(value >= least && value <= most)) {
      throw new ParameterException(
          command.commandLine(), "%s must be from %d to %d.".formatted(option, least, most));
    }
  }

  /** Refuses options that do not go together. */
  public void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new ParameterException(command.commandLine(), otherwise);
    }
  }

  /** Prints each component under its own name. */
  public void print(Record figures) {
    PrintWriter out = command.commandLine().getOut();
    if (json) {
      out.println(GSON.toJson(figures));
    } else {
      print("", GSON.toJsonTree(figures), out);
    }
    out.flush();
  }

  /** Prints a line above a table, unless JSON was asked for. */
  public void printHeading(String line) {
    if (!json) {
      printLine(line);
    }
  }

  /** Prints a row of a table, or all its figures if JSON was asked for. */
  public void printRow(Record figures, String row) {
    printLine(json ? GSON.toJson(figures) : row);
  }

  private void printLine(String line) {
    PrintWriter out = command.commandLine().getOut();
    out.println(line);
    out.flush();
  }

  private static void print(String name, JsonElement value, PrintWriter out) {
    if (value.isJsonObject()) {
      String prefix = name.isEmpty() ? "" : name + ".";
      value.getAsJsonObject().asMap().forEach((key, part) -> print(prefix + key, part, out));
    } else {
      out.printf("%-46s %s%n", name, value);
    }
  }
}
