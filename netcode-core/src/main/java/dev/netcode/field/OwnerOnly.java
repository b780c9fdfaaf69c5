package dev.netcode.field;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A component of a state, with all that is inside it, that only the owner receives. Everyone else
 * reads zero: 0, false, the first constant of an enum, an empty string or list, {@link
 * EntityId#NONE} or no rotation.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface OwnerOnly {}
