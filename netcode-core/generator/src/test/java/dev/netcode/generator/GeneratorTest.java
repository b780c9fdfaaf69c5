package dev.netcode.generator;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.game.Game;
import dev.netcode.schema.Layout;
import dev.netcode.schema.RecordReflection;
import dev.netcode.schema.RecordSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorTest {
  private static final String RULES = "chase.Rules";
  private static final String SOURCE =
      """
      public class Rules {
        record Move(@Axis Vec2 stick, @Press boolean dash) {}
        record Runner(@Quantized(step = 0.01) float x, float y, @MaxLength(3) List<Mood> moods) {}
        enum Mood { CALM, CROSS }
        sealed interface Order {}
        record Stop() implements Order {}
        record Go(int speed) implements Order {}
        record Unused() {}
        public static final Game<Move> GAME =
            Game.builder("chase", Move.class).entity(Runner.class).message(Order.class).build();
      }
      """;
  private static final String COMMAND = "dev.netcode.generator.Generator <its classes folder> ";

  private Project project;

  @BeforeEach
  void makeProject(@TempDir Path folder) {
    project = new Project(folder);
  }

  @Test
  void aDesktopKeepsToReflectionAndAShrunkBuildGetsTheSameGameFromGeneratedCode() throws Exception {
    List<String> description = project.compile(RULES, SOURCE).game(RULES).catalog().description();

    assertThat(sourceOf(project.generate(RULES).game(RULES))).isInstanceOf(RecordReflection.class);
    Game<?> shrunk = project.shrink().game(RULES);
    assertThat(sourceOf(shrunk)).isNotInstanceOf(RecordReflection.class);
    assertThat(shrunk.catalog().description()).isEqualTo(description);
  }

  @Test
  void eachComponentOfTheWidestRecordIsReadFromWhereItWasPut() throws Exception {
    List<String> types = List.of("boolean", "byte", "short", "char", "int", "long", "Vec2");
    Random random = new Random(1);
    String components =
        IntStream.range(0, 120)
            .mapToObj(index -> types.get(random.nextInt(types.size())) + " part" + index)
            .collect(Collectors.joining(", "));
    project.compile(
        RULES,
        SOURCE
            .replace("float y, @MaxLength(3) List<Mood> moods", "double y")
            .replace("record Unused()", "record Wide(" + components + ")")
            .replace(".message(", ".entity(Wide.class).message("));
    Game<?> reflected = project.game(RULES);
    Game<?> generated = project.generate(RULES).shrink().game(RULES);

    for (int kind = 0; kind < 2; kind++) {
      Layout<?> expected = reflected.catalog().kinds().get(kind).schema().exact();
      Layout<?> actual = generated.catalog().kinds().get(kind).schema().exact();
      // With its second bit clear, a lane is no NaN.
      long[] lanes =
          expected.lanes().stream()
              .mapToLong(lane -> (random.nextLong() & ~(1L << 62)) >> (64 - lane.bits()))
              .toArray();
      assertThat(actual.unpack(lanes, 0)).hasToString(expected.unpack(lanes, 0).toString());
      assertThat(repacked(actual, lanes)).isEqualTo(repacked(expected, lanes));
    }
  }

  @Test
  void hiddenTypesAndNamesThatTheGeneratedCodeAlsoUsesDoNoHarm() throws Exception {
    project
        .compile(
            "parts.Kit",
            """
            public record Kit(Secret secret, Open open) { public record Open(int value) {} }
            record Secret(int record, long index) { Secret(long a, long b) { this(0, 0); } }
            """)
        .compile("shown.Shown", "public record Shown(int value) {}")
        .compile(
            RULES,
            """
            public class Rules {
              public static final Game<Sample> GAME = Game.builder("x", Sample.class)
                  .entity(Declaration.class).entity(parts.Kit.class).event(shown.Shown.class).build();
            }
            record Sample(Component from) {}
            record Component(float lanes) {}
            record Float(float arguments) {}
            record Declaration(Float types, Access offset, Sample objects) {}
            enum Access { ON }
            """);
    List<String> description = project.game(RULES).catalog().description();

    assertThat(project.generate(RULES).shrink().game(RULES).catalog().description())
        .isEqualTo(description);
    assertThat(project.classes.resolve("shown")).isDirectoryNotContaining("glob:**Netcode*");
  }

  @Test
  void aGameNeedsNoPackage() throws Exception {
    assertThat(project.compile("Rules", SOURCE).generate("Rules").shrink().game("Rules").name())
        .isEqualTo("chase");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "false | step = 0.01     | step = 0.02                          | Runner has changed",
        "false | float x, float y | float y, float x                    | Runner has changed",
        "false | List<Mood>      | List<Vec2>                           | Runner has changed",
        "false | record Unused() | record Unused() implements Order     | Order has changed",
        "true  | int speed       | int speed, int gear                  | Go has changed",
        "true  | .message(       | .event(Unused.class).message(        | it lacks chase.Rules$Unused",
      })
  void codeThatIsOutOfDateFailsWithTheCommand(boolean shrunk, String old, String now, String why)
      throws Exception {
    project.compile(RULES, SOURCE).generate(RULES).compile(RULES, SOURCE.replace(old, now));
    if (shrunk) {
      project.shrink();
    }

    assertThatThrownBy(() -> project.game(RULES))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("out of date: " + why, "mvn process-classes", COMMAND + RULES);
  }

  @Test
  void codeForARecordThatIsGoneFailsWithTheCommand() throws Exception {
    project.compile(RULES, SOURCE).generate(RULES).compile(RULES, SOURCE.replace("Go(", "Run("));
    Files.delete(project.classes.resolve("chase/Rules$Go.class"));

    assertThatThrownBy(() -> project.game(RULES))
        .hasMessageContainingAll("out of date", "Rules$Go", COMMAND + RULES);
  }

  @Test
  void runningAgainLeavesExactlyWhatAFreshBuildGives(@TempDir Path other) throws Exception {
    String smaller = SOURCE.replace(".message(Order.class)", "").replace("0.01", "0.5");
    project.compile(RULES, SOURCE).generate(RULES).compile(RULES, smaller).generate(RULES);

    assertThat(contents(project))
        .isEqualTo(contents(new Project(other).compile(RULES, smaller).generate(RULES)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "record Go       | private record Go | chase.Rules.Go is private",
        "static final    | final             | chase.Rules holds no Game",
        "@MaxLength(3)   | ''                | Runner.moods: its length has no bound",
        "record Unused() | static Game<?> other() { record Local() {}"
            + " return Game.builder(\"y\", Local.class).build(); } record Unused()"
            + " | is declared inside a method",
      })
  void aGameThatCannotBeGeneratedIsRefusedWithTheCause(String old, String now, String message)
      throws Exception {
    project.compile(RULES, SOURCE.replace(old, now));

    assertThatThrownBy(() -> project.generate(RULES))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message);
  }

  @Test
  void aClassThatIsNotThereIsNamed() {
    assertThatThrownBy(() -> project.generate("Rules"))
        .hasMessageStartingWith("Rules is not on the class path");
  }

  private static Object sourceOf(Game<?> game) {
    return RecordSources.in(game.catalog().input().type().getClassLoader());
  }

  private static <R> long[] repacked(Layout<R> layout, long[] lanes) {
    long[] packed = new long[lanes.length];
    layout.pack(layout.unpack(lanes, 0), packed, 0);
    return packed;
  }

  private static Map<Path, String> contents(Project project) throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    for (Path file : project.files()) {
      contents.put(project.classes.relativize(file), Files.readString(file, ISO_8859_1));
    }
    return contents;
  }
}
