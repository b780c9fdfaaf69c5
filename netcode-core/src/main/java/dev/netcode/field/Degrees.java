package dev.netcode.field;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * An angle in degrees: a float, a double, each component of a vector, or each element of a list of
 * those. An input, a message and what onlookers get of a state are rounded, and wrapped to lie from
 * -180 up to but excluding 180. Simulated state stays as the motor left it, and blends the short
 * way round. In an input, NaN and infinity become 0.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Degrees {
  /**
   * A turn has 2 to this power steps; from 2 to 24. The default, 0, means 12 on a state and 16
   * elsewhere.
   */
  int bits() default 0;
}
