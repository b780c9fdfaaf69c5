package dev.netcode.field;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Rounds a number, each component of a vector, a {@code Quat}, or each element of a list of those.
 * An input is rounded before anyone simulates it, and a message when it is sent. A state is rounded
 * only for onlookers: whoever simulates it has every bit.
 *
 * <p>Zero and the limits are exact, and the error is at most half a step. A value beyond a limit
 * becomes that limit. In an input, NaN and infinity become 0, or the limit nearest to it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Quantized {
  /**
   * The distance between neighbouring values: whole for an integer, in radians for a {@code Quat}.
   */
  double step();

  /** The least value. Without it, values reach 2^63 steps below zero, or the end of their type. */
  double min() default Double.NEGATIVE_INFINITY;

  /**
   * The greatest value. Without it, values reach 2^63 steps above zero, or the end of their type.
   */
  double max() default Double.POSITIVE_INFINITY;
}
