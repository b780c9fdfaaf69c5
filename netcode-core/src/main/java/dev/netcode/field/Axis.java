package dev.netcode.field;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A stick or a pair of keys in an input: a float, a double or each component of a vector, from -1
 * to 1 in 8 bits. -1, 0 and 1 are exact. Values beyond the range are clamped, infinity too, and NaN
 * becomes 0. Components are clamped one by one, so a diagonal can be longer than 1.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Axis {}
