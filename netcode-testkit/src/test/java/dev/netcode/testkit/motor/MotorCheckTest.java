package dev.netcode.testkit.motor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.bridge.GameModel;
import dev.netcode.field.Axis;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Motor;
import dev.netcode.game.Step;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MotorCheckTest {
  enum Tool {
    HAND,
    AXE,
    BOW,
    NET,
    ROD
  }

  record Keys(
      @Axis float push,
      @Press boolean jump,
      Tool tool,
      @Quantized(step = 1, min = -5, max = 900) int slot) {}

  record Hero(float x, long number, @MaxLength(3) List<Integer> bag) {
    // The library keeps only immutable lists, unless the constructor undoes that as this one does.
    Hero {
      bag = new ArrayList<>(bag);
    }

    Hero with(long newNumber) {
      return new Hero(x, newNumber, bag);
    }
  }

  record Spark(int heat) {}

  @SuppressWarnings("ArrayRecordComponent") // Events may hold bytes, which must compare by content.
  record Noise(int pitch, @MaxLength(2) byte[] samples) {}

  record Gauge(int level) {
    Gauge {
      level /= 2;
    }
  }

  private static final Game.Builder<Keys> BASE = builder();
  private static int sharedCount;

  private static Game.Builder<Keys> builder() {
    return Game.builder("check", Keys.class).entity(Spark.class).event(Noise.class);
  }

  private static MotorCheck check(Supplier<? extends Motor<Hero, Keys>> motors, Record... others) {
    Hero start = new Hero(0, 0, new ArrayList<>(List.of(0)));
    return MotorCheck.of(builder().entity(Hero.class, motors).build(), start, others).ticks(600);
  }

  private static MotorProblem problemOf(Supplier<? extends Motor<Hero, Keys>> motors) {
    return check(motors).findProblem().orElseThrow();
  }

  @Test
  void aPureMotorPassesWithStepRandomEventsSpawnsAndRemoval() {
    class Pure implements Motor<Hero, Keys> {
      private final float[] scratch = new float[1];

      @Override
      public Hero simulate(Hero hero, Keys keys, Step step) {
        scratch[0] = keys.push() * step.entities(Spark.class).get(0).state().heat();
        step.emit(new Noise(step.random().nextInt(9), new byte[] {1}));
        step.spawn(new Spark(step.random().nextInt()));
        if (hero.x() > 100) {
          step.remove();
        }
        return new Hero(hero.x() + scratch[0], step.random().nextLong(), List.of(keys.slot()));
      }
    }
    assertThat(check(Pure::new, new Spark(7)).findProblem()).isEmpty();
  }

  @Test
  void namesTheFirstTickOfAHiddenFieldThatOnlyARewindShows() {
    class EdgeDetector implements Motor<Hero, Keys> {
      private boolean wasPushing;

      @Override
      public Hero simulate(Hero hero, Keys keys, Step step) {
        boolean began = keys.push() > 0 && !wasPushing;
        wasPushing = keys.push() > 0;
        return hero.with(hero.number() + (began ? 1 : 0));
      }
    }
    MotorCheck check = check(EdgeDetector::new).seed(42);
    MotorProblem problem = check.findProblem().orElseThrow();
    assertThat(problem.cause()).isEqualTo(Cause.INSTANCE_STATE);
    assertThat(check.findProblem()).contains(problem);
    assertThatThrownBy(check::verify)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "Hero 1", "tick " + problem.tick(), "in number", "seed 42", "Keys[push=", "wasPushing");
  }

  @Test
  void namesTheTickFieldAndBothValues() {
    class Counter implements Motor<Hero, Keys> {
      private final int[] calls = {0};

      @Override
      public Hero simulate(Hero hero, Keys keys, Step step) {
        return step.tick() < 17 ? hero : hero.with(++calls[0]);
      }
    }
    MotorProblem problem = problemOf(Counter::new);
    assertThat(problem.cause()).isEqualTo(Cause.INSTANCE_STATE);
    assertThat(problem.tick()).isEqualTo(17);
    assertThat(problem.field()).isEqualTo("number");
    assertThat(problem.first()).isEqualTo(1L);
    assertThat(problem.second()).isEqualTo(105L);
  }

  @Test
  void catchesAStaticField() {
    class Shared implements Motor<Hero, Keys> {
      @Override
      public Hero simulate(Hero hero, Keys keys, Step step) {
        return hero.with(++sharedCount);
      }
    }
    MotorProblem problem = problemOf(Shared::new);
    assertThat(problem.cause()).isEqualTo(Cause.STATIC_STATE);
    assertThat(problem.evidence()).contains("sets MotorCheckTest.sharedCount");
  }

  @Test
  void catchesAListChangedInPlace() {
    MotorProblem problem =
        problemOf(
            () ->
                (hero, keys, step) -> {
                  hero.bag().set(0, step.tick() < 5 ? 0 : 9);
                  return hero;
                });
    assertThat(problem.cause()).isEqualTo(Cause.MUTATED_STATE);
    assertThat(problem.tick()).isEqualTo(5);
    assertThat(problem.field()).isEqualTo("bag[0]");
  }

  @Test
  void acceptsListsThatAreReusedInTurnBecauseStatesKeepCopies() {
    class Pool implements Motor<Hero, Keys> {
      private final List<List<Integer>> lists = List.of(new ArrayList<>(), new ArrayList<>());

      @Override
      public Hero simulate(Hero hero, Keys keys, Step step) {
        List<Integer> bag = lists.get((int) (step.tick() % 2));
        bag.clear();
        bag.add((int) step.tick());
        return new Hero(0, 0, bag);
      }
    }
    assertThat(check(Pool::new).findProblem()).isEmpty();
  }

  @Test
  void catchesFineAndCoarseClocks() {
    class Fine implements Motor<Hero, Keys> {
      @Override
      public Hero simulate(Hero hero, Keys keys, Step step) {
        return hero.with(System.nanoTime());
      }
    }
    class Coarse implements Motor<Hero, Keys> {
      @Override
      public Hero simulate(Hero hero, Keys keys, Step step) {
        return hero.with(System.currentTimeMillis());
      }
    }
    for (MotorCheck check : List.of(check(Fine::new), check(Coarse::new))) {
      MotorProblem problem = check.ticks(1).findProblem().orElseThrow();
      assertThat(problem.cause()).isEqualTo(Cause.WALL_CLOCK);
      assertThat(problem.tick()).isEqualTo(1);
      assertThat(problem.field()).isEqualTo("number");
    }
  }

  private static long century() {
    return Instant.now().getEpochSecond() / 3_155_760_000L;
  }

  @Test
  void catchesAClockTooSlowToShowInALambdasHelper() {
    Game<Keys> game =
        Game.builder("slow", Keys.class)
            .autonomous(Spark.class, () -> (spark, step) -> new Spark((int) century()))
            .build();
    MotorCheck check = MotorCheck.of(game, new Spark(0)).ticks(10);
    assertThatThrownBy(check::verify).hasMessageContaining("century calls Instant.now");
    assertThat(check.allowSuspectCalls().findProblem()).isEmpty();
  }

  @Test
  void catchesUnseededRandomness() {
    class Dice implements Motor<Hero, Keys> {
      private final Random random = new Random();

      @Override
      public Hero simulate(Hero hero, Keys keys, Step step) {
        return hero.with(random.nextLong());
      }
    }
    class Loud implements Motor<Hero, Keys> {
      @Override
      public Hero simulate(Hero hero, Keys keys, Step step) {
        step.emit(new Noise((int) (Math.random() * 1e9), new byte[0]));
        return hero;
      }
    }
    assertThat(problemOf(Dice::new).cause()).isEqualTo(Cause.RANDOMNESS);
    MotorProblem loud = problemOf(Loud::new);
    assertThat(loud.cause()).isEqualTo(Cause.RANDOMNESS);
    assertThat(loud.field()).isEqualTo("(event) Noise.pitch");
  }

  private static final Random LUCK = new Random(1);

  @Test
  void catchesRandomnessTooRareToShow() {
    class Direct implements Motor<Hero, Keys> {
      @Override
      public Hero simulate(Hero hero, Keys keys, Step step) {
        return Math.random() < 1e-15 ? hero.with(1) : hero;
      }
    }
    class Shared implements Motor<Hero, Keys> {
      @Override
      public Hero simulate(Hero hero, Keys keys, Step step) {
        return LUCK.nextLong() == 0 ? hero.with(1) : hero;
      }
    }
    class OncePerJvm implements Motor<Hero, Keys> {
      private static final double GRIP = Math.random();

      @Override
      public Hero simulate(Hero hero, Keys keys, Step step) {
        return hero.with((long) (GRIP * 1000));
      }
    }
    assertThat(List.of(problemOf(Direct::new), problemOf(Shared::new), problemOf(OncePerJvm::new)))
        .allSatisfy(problem -> assertThat(problem.cause()).isEqualTo(Cause.RANDOMNESS))
        .map(problem -> problem.evidence().replaceAll("^\\S+ |,.*", ""))
        .containsExactly("calls Math.random", "uses MotorCheckTest.LUCK", "calls Math.random");
    assertThat(check(Direct::new).allowSuspectCalls().findProblem()).isEmpty();
  }

  @Test
  void aGeneratorThatIsSeededInEachCallPasses() {
    class Reseeded implements Motor<Hero, Keys> {
      private final Random random = new Random();

      @Override
      public Hero simulate(Hero hero, Keys keys, Step step) {
        random.setSeed(step.tick());
        return hero.with(random.nextLong());
      }
    }
    class Fresh implements Motor<Hero, Keys> {
      @Override
      public Hero simulate(Hero hero, Keys keys, Step step) {
        return hero.with(new Random(step.tick()).nextLong());
      }
    }
    assertThat(check(Reseeded::new).findProblem()).isEmpty();
    assertThat(check(Fresh::new).findProblem()).isEmpty();
  }

  @Test
  void aTraceIsSavedInAFolderThatIsNotThereYet(@TempDir Path folder) {
    Game<Keys> game = builder().entity(Hero.class, () -> (hero, keys, step) -> hero).build();
    Path trace = folder.resolve("golden/hero.trace");
    MotorCheck.of(game, new Hero(0, 0, List.of())).ticks(10).saveTrace(trace);
    assertThat(trace).isNotEmptyFile();
  }

  @Test
  void comparesSpawnsRemovalsAndTeleports() {
    List<String> fields = new ArrayList<>();
    for (int effect : new int[] {0, 1, 2}) {
      int[] calls = {0};
      Motor<Hero, Keys> motor =
          (hero, keys, step) -> {
            if (calls[0]++ == 3) {
              List.<Runnable>of(() -> step.spawn(new Spark(1)), step::remove, step::teleport)
                  .get(effect)
                  .run();
            }
            return hero;
          };
      fields.add(problemOf(() -> motor).field());
    }
    assertThat(fields).containsExactly("(spawn)", "(removal)", "(teleport)");
  }

  @Test
  void catchesNotANumber() {
    MotorProblem problem =
        problemOf(
            () ->
                (hero, keys, step) -> new Hero(keys.push() / Math.abs(keys.push()), 0, List.of()));
    assertThat(problem.cause()).isEqualTo(Cause.INVALID_STATE);
    assertThat(problem.field()).isEqualTo("x");
    assertThat(problem.evidence()).startsWith("Hero.x is NaN.");
    assertThat(((Keys) problem.input()).push()).isZero();
  }

  @Test
  void catchesAThrowAtTheLimitOfAnInput() {
    long[] slots = new long[905];
    MotorProblem problem = problemOf(() -> (hero, keys, step) -> hero.with(slots[keys.slot() + 5]));
    assertThat(problem.cause()).isEqualTo(Cause.THROWS);
    assertThat(problem.thrown()).isInstanceOf(ArrayIndexOutOfBoundsException.class);
    assertThat(((Keys) problem.input()).slot()).isEqualTo(900);
  }

  @Test
  void catchesAConstructorThatChangesItsOwnOutput() {
    Game<Keys> game = builder().autonomous(Gauge.class, () -> (old, step) -> new Gauge(8)).build();
    MotorProblem problem = MotorCheck.of(game, new Gauge(0)).findProblem().orElseThrow();
    assertThat(problem.cause()).isEqualTo(Cause.UNSTABLE_RECORD);
  }

  @Test
  void inputsAreLegalAndReachLimitsZerosHoldsPressesAndEveryConstant() {
    for (long seed = 0; seed < 20; seed++) {
      InputGenerator<Keys> inputs =
          new InputGenerator<>(new GameModel<>(BASE.build()).input(), seed);
      List<Keys> all = Stream.generate(inputs::next).limit(3000).toList();
      Set<Tool> tools = EnumSet.noneOf(Tool.class);
      all.subList(0, 8).forEach(keys -> tools.add(keys.tool()));
      assertThat(tools).containsExactly(Tool.values());
      assertThat(all.stream().map(Keys::push)).contains(-1f, 0f, 1f).allMatch(x -> x * x <= 1);
      assertThat(all.stream().map(Keys::slot))
          .contains(-5, 0, 900)
          .allMatch(x -> x >= -5 && x <= 900);
      assertThat(all.stream().map(Keys::jump)).contains(true, false);
      int longestHold = 0;
      for (int at = 1, hold = 0; at < all.size(); at++) {
        hold = all.get(at).push() != 0 && all.get(at).equals(all.get(at - 1)) ? hold + 1 : 0;
        longestHold = Math.max(longestHold, hold);
      }
      assertThat(longestHold).isGreaterThan(30);
    }
  }

  @Test
  void refusesAStartWithNoMotor() {
    assertThatThrownBy(() -> MotorCheck.of(BASE.build(), new Spark(0)))
        .hasMessageContaining("Spark has no motor");
  }
}
