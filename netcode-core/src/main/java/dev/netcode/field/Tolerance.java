package dev.netcode.field;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The error in a predicted number, vector or {@code Quat}, or in each element of a list of those,
 * that is kept without a replay. Without it, a difference in any bit replays.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Tolerance {
  /**
   * The greatest error, in the units of the component: the distance between vectors, the short way
   * round between angles, and radians between rotations.
   */
  double value();

  /**
   * Saves bandwidth on a float, a double or a vector that an inexact world motor drives. Clients
   * that predict the entity without owning it receive the value rounded to this step, which may be
   * at most half the tolerance. With the default of 0 they receive every bit. An exact motor needs
   * every bit, or its rounding errors grow until they are corrected.
   */
  double step() default 0;
}
