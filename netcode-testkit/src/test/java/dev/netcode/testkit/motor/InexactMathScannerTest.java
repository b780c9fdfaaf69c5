package dev.netcode.testkit.motor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.field.Axis;
import dev.netcode.game.Game;
import dev.netcode.game.Motor;
import dev.netcode.game.Step;
import dev.netcode.math.Vec2;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class InexactMathScannerTest {
  record Keys(@Axis float push) {}

  record Boat(double x) {}

  interface Curve {
    double at(double x);

    default double twice(double x) {
      return Math.expm1(at(x));
    }
  }

  static final class Swell implements Curve {
    @Override
    public double at(double x) {
      return Math.tanh(x);
    }
  }

  static final class Flat implements Curve {
    @Override
    public double at(double x) {
      return x;
    }
  }

  enum Gait {
    WALK {
      @Override
      double pace(double x) {
        return Math.cbrt(x);
      }
    };

    abstract double pace(double x);
  }

  static final class Sea {
    static final double DEPTH = Math.sqrt(2);
    static final double DRAG = Math.pow(0.5, 0.1);
    static final DoubleUnaryOperator WAVE = Math::cos;
    static final Curve SWELL = new Swell();
    static final Curve FLAT = new Flat();
    static final double[] TIDES = new double[4];

    static {
      for (int hour = 0; hour < TIDES.length; hour++) {
        TIDES[hour] = Math.atan(hour);
      }
    }

    private Sea() {}

    static double distance(double x) {
      return Math.hypot(x, 1);
    }
  }

  /** Each case is a class of its own, because lambdas for one state cannot be told apart. */
  abstract static class Sailing implements Motor<Boat, Keys> {
    abstract double move(double push);

    @Override
    public Boat simulate(Boat boat, Keys keys, Step step) {
      return new Boat(move(keys.push()));
    }
  }

  @Test
  void namesACallInALambdaMotor() {
    MotorCheck check = check(() -> (boat, keys, step) -> new Boat(Math.sin(keys.push())));
    MotorProblem problem = check.findProblem().orElseThrow();
    assertThat(problem.cause()).isEqualTo(Cause.INEXACT_MATH);
    assertThat(problem.toString()).contains("calls Math.sin", "StrictMath");
    assertThat(check.allowSuspectCalls().findProblem()).isEmpty();
  }

  @Test
  void followsAHelper() {
    class Case extends Sailing {
      @Override
      double move(double push) {
        return Sea.distance(push);
      }
    }
    assertThat(evidence(Case::new)).contains("Sea.distance calls Math.hypot");
  }

  @Test
  void followsAMethodReference() {
    class Case extends Sailing {
      @Override
      double move(double push) {
        return DoubleStream.of(push).map(Math::exp).sum();
      }
    }
    assertThat(evidence(Case::new)).contains("calls Math.exp");
  }

  @Test
  void followsAStoredMethodReference() {
    class Case extends Sailing {
      @Override
      double move(double push) {
        return Sea.WAVE.applyAsDouble(push);
      }
    }
    assertThat(evidence(Case::new)).contains("calls Math.cos");
  }

  @Test
  void followsAConstant() {
    class Case extends Sailing {
      @Override
      double move(double push) {
        return push * Sea.DRAG;
      }
    }
    assertThat(evidence(Case::new)).contains("calls Math.pow");
  }

  @Test
  void followsATable() {
    class Case extends Sailing {
      @Override
      double move(double push) {
        return push * Sea.TIDES[1];
      }
    }
    assertThat(evidence(Case::new)).contains("calls Math.atan");
  }

  @Test
  void followsAnInterface() {
    class Case extends Sailing {
      @Override
      double move(double push) {
        return Sea.SWELL.at(push);
      }
    }
    assertThat(evidence(Case::new)).contains("Swell.at calls Math.tanh");
  }

  @Test
  void followsADefaultMethod() {
    class Case extends Sailing {
      @Override
      double move(double push) {
        return new Flat().twice(push);
      }
    }
    assertThat(evidence(Case::new)).contains("Curve.twice calls Math.expm1");
  }

  @Test
  void followsAnEnumConstant() {
    class Case extends Sailing {
      @Override
      double move(double push) {
        return Gait.valueOf("WALK").pace(push);
      }
    }
    assertThat(evidence(Case::new)).contains("calls Math.cbrt");
  }

  @Test
  void followsAFieldOfTheMotor() {
    class Case extends Sailing {
      private final double grip = Math.log10(3);

      @Override
      double move(double push) {
        return push * grip;
      }
    }
    assertThat(evidence(Case::new)).contains("calls Math.log10");
  }

  @Test
  void passesExactFunctionsAndWhatTheMotorDoesNotUse() {
    class Case extends Sailing {
      @Override
      double move(double push) {
        return Math.sqrt(Math.abs(push))
            + Math.min(Math.floor(push), Math.fma(push, 2, 1))
            + Math.toRadians(push)
            + StrictMath.sin(push)
            + Vec2.ofRadians((float) push).x()
            + Sea.FLAT.at(Sea.DEPTH);
      }
    }
    assertThat(check(Case::new).findProblem()).isEmpty();
  }

  private static String evidence(Supplier<? extends Motor<Boat, Keys>> motors) {
    return check(motors).findProblem().orElseThrow().evidence();
  }

  private static MotorCheck check(Supplier<? extends Motor<Boat, Keys>> motors) {
    Game<Keys> game = Game.builder("sea", Keys.class).entity(Boat.class, motors).build();
    return MotorCheck.of(game, new Boat(0)).ticks(10);
  }
}
