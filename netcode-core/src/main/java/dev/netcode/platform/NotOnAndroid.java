package dev.netcode.platform;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Exempts code from the build's check that it uses only what Android API 26 has. */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface NotOnAndroid {
  /** Why the code never runs on a device that lacks what it uses. */
  String value();
}
