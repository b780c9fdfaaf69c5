package dev.netcode.field;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The {@code Vec3} or {@code Vec2} of a state on which correction distance, smoothing and interest
 * are measured. A state has at most one. It may be in a nested record, but neither in a list nor
 * {@link OwnerOnly}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Position {}
