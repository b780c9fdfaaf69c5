package dev.netcode.testkit.sweep;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Makes a method that takes a {@link Trial} a test that runs as a {@link Sweep}.
 *
 * <pre><code>
 * &#64;SweepTest(seeds = 200)
 * void survivesBadNetworks(Trial trial) {
 *   trial.play(Arena.server(), (view, seconds) -&gt; new Move(1, 0, 40 * (float) seconds));
 * }
 * </code></pre>
 *
 * <p>To JUnit it is one test: all seeds share the instance, and {@code BeforeEach} runs once. A
 * failed assumption skips its seed, and aborts the test if it skips them all.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Test
@ExtendWith(SweepExtension.class)
public @interface SweepTest {
  /** How many seeds run. */
  int seeds() default Sweep.DEFAULT_SEEDS;

  /** The first seed. */
  long firstSeed() default 0;

  /** How many play. */
  int clients() default Sweep.DEFAULT_CLIENTS;

  /** The virtual time of each seed. */
  int seconds() default Sweep.DEFAULT_SECONDS;

  /** Whether seeds run on all cores, which needs a thread-safe test. */
  boolean parallel() default false;

  /** The reproduction that a failure printed, to run in place of the seeds. */
  String only() default "";
}
