package dungeon

import dev.netcode.game.Game
import dev.netcode.game.Motor
import dev.netcode.game.Step
import dev.netcode.testkit.motor.MotorCheck
import dev.netcode.testkit.motor.MotorProblem.Cause
import kotlin.math.sin
import kotlin.random.Random
import kotlin.time.Clock
import kotlin.time.TimeSource
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test

/** The motor check names what is impure in Kotlin's own library, even if no result differs. */
class ImpureMotorTest {
  @JvmRecord data class Keys(val down: Boolean)

  @JvmRecord data class Dial(val value: Float)

  @Test
  fun `a sine is found behind a function reference`() {
    assertThat(causeOf(Motor(::swing))).isEqualTo(Cause.INEXACT_MATH)
  }

  @Test
  fun `random numbers are found`() {
    assertThat(listOf(motor { Random.nextInt(1) }, motor { listOf(0).random() }, motor { listOf(0).shuffled()[0] }).map(::causeOf))
        .containsOnly(Cause.RANDOMNESS)
  }

  @Test
  fun `clocks are found`() {
    assertThat(causeOf(motor { TimeSource.Monotonic.markNow().elapsedNow().inWholeDays })).isEqualTo(Cause.WALL_CLOCK)
    assertThat(causeOf(motor { Clock.System.now().epochSeconds * 0 })).isEqualTo(Cause.WALL_CLOCK)
  }

  @Test
  fun `a generator that is seeded from the step is accepted`() {
    assertThat(causeOf(motor { step -> listOf(1, 2, 3).shuffled(Random(step.random().nextLong()))[0] })).isNull()
  }

  private fun swing(dial: Dial, keys: Keys, step: Step) = if (keys.down) Dial(sin(step.dt())) else dial

  // Inlining gives each motor a class of its own, which the check can tell from the others.
  private inline fun motor(crossinline value: (Step) -> Number) =
      object : Motor<Dial, Keys> {
        override fun simulate(state: Dial, input: Keys, step: Step) = Dial(value(step).toFloat())
      }

  private fun causeOf(motor: Motor<Dial, Keys>): Cause? {
    val game = Game.builder("impure", Keys::class.java).entity(Dial::class.java) { motor }.build()
    return MotorCheck.of(game, Dial(0f)).ticks(100).findProblem().orElse(null)?.cause()
  }
}
