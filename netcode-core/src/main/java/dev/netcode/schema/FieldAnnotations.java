package dev.netcode.schema;

import dev.netcode.field.Axis;
import dev.netcode.field.Degrees;
import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.field.Radians;
import dev.netcode.field.RidesOn;
import dev.netcode.field.Tolerance;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import java.lang.annotation.Annotation;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The annotations of one component, and the rules for where each makes sense.
 *
 * @param path the component, starting with the name of the outermost record
 */
record FieldAnnotations(
    String path, RecordRole role, DefaultRange defaultRange, List<Annotation> annotations) {
  static final int MAX_LENGTH = 1 << 20;
  private static final Set<Class<?>> FRACTIONS =
      Set.of(float.class, double.class, Vec2.class, Vec3.class);
  private static final Set<Class<?>> OTHER_MEASURES =
      Set.of(byte.class, short.class, int.class, long.class, Quat.class);

  <A extends Annotation> @Nullable A find(Class<A> type) {
    return annotations.stream().filter(type::isInstance).map(type::cast).findFirst().orElse(null);
  }

  boolean has(Class<? extends Annotation> type) {
    return find(type) != null;
  }

  boolean hasTolerance() {
    return has(Tolerance.class);
  }

  double tolerance() {
    Tolerance tolerance = find(Tolerance.class);
    return tolerance == null ? 0 : tolerance.value();
  }

  /** Returns the step to which the value is rounded for onlookers who predict it, or 0. */
  double toleranceStep() {
    Tolerance tolerance = find(Tolerance.class);
    return tolerance == null ? 0 : tolerance.step();
  }

  /** Returns what the lane of a scalar with these annotations means. */
  LaneBinding.Kind kindOf(Class<?> type) {
    if (has(Degrees.class) || has(Radians.class)) {
      return has(Degrees.class) ? LaneBinding.Kind.DEGREES : LaneBinding.Kind.RADIANS;
    }
    if (has(Press.class)) {
      return LaneBinding.Kind.PRESS;
    }
    if (has(Axis.class) || (type == boolean.class && role == RecordRole.INPUT)) {
      return LaneBinding.Kind.HELD;
    }
    return FRACTIONS.contains(type) ? LaneBinding.Kind.LINEAR : LaneBinding.Kind.DISCRETE;
  }

  /** Returns a full turn in the component's unit, or 0 if the component is not an angle. */
  double turn() {
    return kindOf(double.class).turn();
  }

  int angleBits() {
    Degrees degrees = find(Degrees.class);
    Radians radians = find(Radians.class);
    int bits = degrees != null ? degrees.bits() : radians != null ? radians.bits() : 0;
    return bits != 0 ? bits : role == RecordRole.STATE ? 12 : 16;
  }

  int maxLength() {
    MaxLength bound = find(MaxLength.class);
    if (bound == null) {
      throw refusal("its length has no bound. Add @MaxLength.");
    }
    require(
        bound.value() >= 1 && bound.value() <= MAX_LENGTH,
        "its @MaxLength is out of range. Use 1 to " + MAX_LENGTH + ".");
    return bound.value();
  }

  /** Checks the annotations against a type, which for a list is that of its elements. */
  void check(Class<?> type, boolean isList) {
    checkRole(RecordRole.INPUT, List.of(Axis.class, Press.class));
    checkRole(
        RecordRole.STATE, List.of(Position.class, OwnerOnly.class, Tolerance.class, RidesOn.class));
    for (Class<? extends Annotation> annotation : List.of(Quantized.class, Tolerance.class)) {
      checkType(annotation, type, isMeasure(type), "a number, a vector or a Quat");
    }
    for (Class<? extends Annotation> annotation :
        List.of(Axis.class, Degrees.class, Radians.class)) {
      checkType(annotation, type, FRACTIONS.contains(type), "a float, a double or a vector");
    }
    checkType(Press.class, type, type == boolean.class, "a boolean");
    checkType(Position.class, type, type == Vec2.class || type == Vec3.class, "a Vec3 or a Vec2");
    checkType(RidesOn.class, type, type == EntityId.class, "an EntityId");
    checkType(
        MaxLength.class,
        type,
        isList || type == String.class || type == byte[].class,
        "a String, a List or a byte[]");
    require(
        Stream.of(Quantized.class, Axis.class, Degrees.class, Radians.class)
                .filter(this::has)
                .count()
            <= 1,
        "@Quantized, @Axis, @Degrees and @Radians each round in their own way. Keep one; an angle's precision is its bits.");
    require(
        angleBits() >= 2 && angleBits() <= 24,
        "the bits of its angle are out of range. Use 2 to 24.");
    require(
        tolerance() >= 0 && Double.isFinite(tolerance()),
        "its @Tolerance is out of range. Use a finite value of 0 or more.");
    require(
        toleranceStep() >= 0 && toleranceStep() <= tolerance() / 2,
        "the step of its @Tolerance is out of range. Use 0 to half the tolerance.");
    require(
        toleranceStep() == 0 || FRACTIONS.contains(type),
        "the step of a @Tolerance is for a float, a double or a vector. Remove it.");
  }

  private void checkRole(RecordRole wanted, List<Class<? extends Annotation>> annotations) {
    for (Class<? extends Annotation> annotation : annotations) {
      require(
          role == wanted || !has(annotation),
          "@%s is for %s, not %s. Remove it."
              .formatted(annotation.getSimpleName(), plural(wanted), plural(role)));
    }
  }

  private static String plural(RecordRole role) {
    return role.name().toLowerCase(Locale.ROOT) + "s";
  }

  private void checkType(
      Class<? extends Annotation> annotation, Class<?> type, boolean fits, String wanted) {
    boolean isNested = type.isRecord() && type != EntityId.class && !isMeasure(type);
    String fix =
        isNested ? "Move it to a component of that record." : "Remove it or change the type.";
    require(
        fits || !has(annotation),
        "@%s is for %s, not %s. %s"
            .formatted(annotation.getSimpleName(), wanted, type.getSimpleName(), fix));
  }

  private static boolean isMeasure(Class<?> type) {
    return FRACTIONS.contains(type) || OTHER_MEASURES.contains(type);
  }

  void require(boolean condition, String problemAndFix) {
    if (!condition) {
      throw refusal(problemAndFix);
    }
  }

  IllegalArgumentException refusal(String problemAndFix) {
    return new IllegalArgumentException(path + ": " + problemAndFix);
  }

  /**
   * Lists, in a fixed order, the annotations that both ends must agree on. Of a tolerance it lists
   * only the step, since only the client uses the rest.
   */
  String describe() {
    StringBuilder text = new StringBuilder();
    Stream.of(Position.class, RidesOn.class, OwnerOnly.class, Axis.class, Press.class)
        .filter(this::has)
        .forEach(annotation -> text.append(" @").append(annotation.getSimpleName()));
    Stream.of(Degrees.class, Radians.class)
        .filter(this::has)
        .forEach(
            annotation ->
                text.append(" @" + annotation.getSimpleName() + "(bits=" + angleBits() + ")"));
    Quantized grid = find(Quantized.class);
    if (grid != null) {
      text.append(
          " @Quantized("
              + setting("step=", grid.step())
              + setting(", min=", grid.min())
              + setting(", max=", grid.max())
              + ")");
    }
    if (toleranceStep() > 0) {
      text.append(" @Tolerance(" + setting("step=", toleranceStep()) + ")");
    }
    return has(MaxLength.class) ? text + " @MaxLength(" + maxLength() + ")" : text.toString();
  }

  // Double.toString changed in JDK 19, and the two ends may run different JDKs.
  private static String setting(String label, double value) {
    return Double.isFinite(value)
        ? label
            + new BigDecimal(value).round(new MathContext(15)).stripTrailingZeros().toPlainString()
        : "";
  }
}
