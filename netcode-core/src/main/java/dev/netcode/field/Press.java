package dev.netcode.field;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A boolean of an input that is an act, such as a jump, rather than something held. Each frame that
 * passes {@code true} is one press. It lands in exactly one tick, with that frame's aim, which is
 * every component but the axes and the booleans. It cannot be inside a list.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Press {}
