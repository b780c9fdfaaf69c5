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
import java.util.ArrayList;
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
  private static final List<Class<? extends Annotation>> MEASURING =
      List.of(Quantized.class, Tolerance.class, Axis.class, Degrees.class, Radians.class);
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

  /** Returns the bound of the component's own string or collection, or else of those inside it. */
  int maxLength(boolean outermost) {
    MaxLength bound = find(MaxLength.class);
    if (bound == null) {
      throw refusal("its length has no bound. Add @MaxLength.");
    }
    require(
        outermost || bound.each() != 0,
        "the strings or collections in it have no bound. Add one, as in @MaxLength(value = "
            + bound.value()
            + ", each = 32).");
    int length = outermost ? bound.value() : bound.each();
    require(
        length >= 1 && length <= MAX_LENGTH,
        "its @MaxLength is out of range. Use 1 to " + MAX_LENGTH + ".");
    return length;
  }

  /** Says whether a game's own record has an annotation that is meant for its axes. */
  boolean treatsAsVector() {
    return has(Position.class) || MEASURING.stream().anyMatch(this::has);
  }

  /** Returns the annotations for a map's keys, which are never rounded. */
  FieldAnnotations forKeys() {
    MaxLength bound = find(MaxLength.class);
    return new FieldAnnotations(
        path + ".key", role, defaultRange, bound == null ? List.of() : List.of(bound));
  }

  /** Returns the annotations for an axis of this vector: its own, and then the vector's. */
  FieldAnnotations forAxis(RecordSource.Component axis) {
    List<Annotation> merged = new ArrayList<>(axis.annotations());
    annotations.stream()
        .filter(each -> MEASURING.contains(each.annotationType()))
        .forEach(merged::add);
    FieldAnnotations result =
        new FieldAnnotations(path + "." + axis.name(), role, defaultRange, merged);
    result.check(axis.type().raw(), null, 0);
    result.require(
        !result.has(OwnerOnly.class), "the axes of a vector travel together. Remove @OwnerOnly.");
    result.require(
        !has(Position.class) || result.turn() == 0,
        "a @Position is no angle. Remove @Degrees or @Radians.");
    return result;
  }

  /**
   * Checks the annotations against a type, which for a collection is that of its elements.
   *
   * @param own how to reach it if it is a game's own record, or else null
   * @param boundedDepth how many strings and collections lie inside one another in the component
   */
  void check(Class<?> type, RecordSource.@Nullable Access own, int boundedDepth) {
    boolean isFraction = (own != null && VectorNode.fits(own)) || FRACTIONS.contains(type);
    checkRole(RecordRole.INPUT, List.of(Axis.class, Press.class));
    checkRole(
        RecordRole.STATE, List.of(Position.class, OwnerOnly.class, Tolerance.class, RidesOn.class));
    for (Class<? extends Annotation> annotation : List.of(Quantized.class, Tolerance.class)) {
      checkType(
          annotation,
          type,
          isFraction || OTHER_MEASURES.contains(type),
          "a number, a vector or a Quat");
    }
    for (Class<? extends Annotation> annotation :
        List.of(Axis.class, Degrees.class, Radians.class)) {
      checkType(annotation, type, isFraction, "a float, a double or a vector");
    }
    checkType(Press.class, type, type == boolean.class, "a boolean");
    checkType(
        Position.class,
        type,
        isFraction && !type.isPrimitive(),
        "a Vec3, a Vec2 or a record of two or three floats or doubles");
    checkType(RidesOn.class, type, type == EntityId.class, "an EntityId");
    checkType(
        MaxLength.class, type, boundedDepth > 0, "a String, a List, a Set, a Map or a byte[]");
    MaxLength bound = find(MaxLength.class);
    require(
        bound == null || bound.each() == 0 || boundedDepth > 1,
        "it has no strings or collections inside it for each to bound. Remove each.");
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
        toleranceStep() == 0 || isFraction,
        "the step of a @Tolerance is for a float, a double or a vector. Remove it.");
  }

  private void checkRole(RecordRole wanted, List<Class<? extends Annotation>> annotations) {
    for (Class<? extends Annotation> annotation : annotations) {
      require(
          role == wanted || !has(annotation),
          String.format(
              "@%s is for %s, not %s. Remove it.",
              annotation.getSimpleName(), plural(wanted), plural(role)));
    }
  }

  private static String plural(RecordRole role) {
    return role.name().toLowerCase(Locale.ROOT) + "s";
  }

  private void checkType(
      Class<? extends Annotation> annotation, Class<?> type, boolean fits, String wanted) {
    String fix =
        Record.class.isAssignableFrom(type) && !TreeBuilder.isBuiltIn(type)
            ? "Remove it, change the type, or move it to a component that has such a type."
            : "Remove it or change the type.";
    require(
        fits || !has(annotation),
        String.format(
            "@%s is for %s, not %s. %s",
            annotation.getSimpleName(), wanted, type.getSimpleName(), fix));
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
    // The names are spelled out, because a shrinker renames the classes.
    text.append(has(Position.class) ? " @Position" : "")
        .append(has(RidesOn.class) ? " @RidesOn" : "")
        .append(has(OwnerOnly.class) ? " @OwnerOnly" : "")
        .append(has(Axis.class) ? " @Axis" : "")
        .append(has(Press.class) ? " @Press" : "")
        .append(has(Degrees.class) ? " @Degrees(bits=" + angleBits() + ")" : "")
        .append(has(Radians.class) ? " @Radians(bits=" + angleBits() + ")" : "");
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
    MaxLength bound = find(MaxLength.class);
    if (bound != null) {
      text.append(
          " @MaxLength("
              + bound.value()
              + (bound.each() == 0 ? "" : ", each=" + bound.each())
              + ")");
    }
    return text.toString();
  }

  // Double.toString changed in JDK 19, and the two ends may run different JDKs.
  private static String setting(String label, double value) {
    return Double.isFinite(value)
        ? label
            + new BigDecimal(value).round(new MathContext(15)).stripTrailingZeros().toPlainString()
        : "";
  }
}
