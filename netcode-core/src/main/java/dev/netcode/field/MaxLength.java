package dev.netcode.field;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The bound that every {@code String}, {@code List}, {@code Set}, {@code Map} and {@code byte[]}
 * needs. A longer value is never cut short: sending it in an input or a message throws {@link
 * IllegalArgumentException}, and a state that holds it is invalid.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface MaxLength {
  /** The most chars, elements or bytes, from 1 to 1,048,576. */
  int value();

  /**
   * The bound on each string or collection inside this one, such as the names in a {@code
   * List<String>} or the keys of a {@code Map<String, Integer>}.
   */
  int each() default 0;
}
