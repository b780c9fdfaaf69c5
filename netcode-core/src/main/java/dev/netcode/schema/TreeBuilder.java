package dev.netcode.schema;

import static java.util.stream.Collectors.joining;

import dev.netcode.field.EntityId;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.RidesOn;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.schema.RecordReflection.Declaration;
import dev.netcode.schema.RecordReflection.Member;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds the tree of {@link Node nodes} for a record type, and so decides which field types are
 * supported. On the way it checks the annotations and writes the description that both ends
 * compare.
 */
final class TreeBuilder {
  private static final int MAX_DEPTH = 8;

  /**
   * Where a component lies in the outermost record, and the {@code (Object) Object} handle that
   * reads it from there. Inside a list the handle is not usable.
   */
  private record Place(String path, MethodHandle getter, boolean inList, boolean ownerOnly) {
    Place enter(Member member, FieldAnnotations annotations) {
      MethodHandle accessor = member.accessor().asType(getter.type());
      return new Place(
          annotations.path(),
          MethodHandles.filterReturnValue(getter, accessor),
          inList || member.type() == List.class,
          ownerOnly || annotations.has(OwnerOnly.class));
    }
  }

  private final RecordRole role;
  private final DefaultRange defaultRange;
  private final List<String> description = new ArrayList<>();
  private final List<Class<?>> enclosing = new ArrayList<>();
  private final RecordNode root;
  private @Nullable Place position;
  private @Nullable Place platform;
  private boolean hasToleranceStep;

  TreeBuilder(Class<?> type, RecordRole role, DefaultRange defaultRange) {
    this.role = role;
    this.defaultRange = defaultRange;
    if (!type.isRecord()) {
      throw new IllegalArgumentException(
          type.getSimpleName() + " is not a record. Declare it as one.");
    }
    root =
        record(
            type,
            new Place(type.getSimpleName(), MethodHandles.identity(Object.class), false, false));
    if (platform != null && position == null) {
      throw new IllegalArgumentException(
          platform.path()
              + ": @RidesOn has no position to carry. Mark a Vec3 or a Vec2 with @Position.");
    }
  }

  boolean hasToleranceStep() {
    return hasToleranceStep;
  }

  RecordNode root() {
    return root;
  }

  List<String> description() {
    return List.copyOf(description);
  }

  @Nullable MethodHandle position() {
    return position == null ? null : position.getter();
  }

  Geometry geometry(Layout<?> exact, Layout<?> shared) {
    return new Geometry(exact, shared, pathInRecord(position), pathInRecord(platform));
  }

  @Nullable MethodHandle platform() {
    return platform == null ? null : platform.getter();
  }

  private static @Nullable String pathInRecord(@Nullable Place place) {
    return place == null ? null : place.path().substring(place.path().indexOf('.') + 1);
  }

  private RecordNode record(Class<?> type, Place place) {
    enclosing.add(type);
    Declaration declaration = RecordReflection.declarationOf(type);
    List<RecordNode.Part> parts = new ArrayList<>();
    for (Member member : declaration.members()) {
      FieldAnnotations annotations =
          new FieldAnnotations(
              place.path() + "." + member.name(), role, defaultRange, member.annotations());
      Node node = component(member, annotations, place.enter(member, annotations));
      parts.add(RecordNode.Part.of(member, node, annotations.has(OwnerOnly.class)));
    }
    enclosing.remove(type);
    return new RecordNode(place.path(), declaration.constructor(), parts);
  }

  private Node component(Member member, FieldAnnotations annotations, Place place) {
    boolean isList = member.type() == List.class;
    Class<?> type = isList ? elementType(member, annotations) : member.type();
    annotations.require(
        isSupported(type), type.getSimpleName() + " is not supported. " + fixFor(type));
    annotations.check(type, isList);
    hasToleranceStep |= annotations.toleranceStep() > 0;
    notePositionOrPlatform(annotations, place);
    description.add(
        annotations.path()
            + ": "
            + (isList ? "List<" + describe(type) + ">" : describe(type))
            + annotations.describe());
    Node node = nodeFor(type, annotations, place);
    if (!isList) {
      return node;
    }
    annotations.require(node.exactBits() > 0, "its elements hold nothing. Use a count instead.");
    return new ListNode(annotations.path(), annotations.maxLength(), node);
  }

  private static Class<?> elementType(Member member, FieldAnnotations annotations) {
    Class<?> element = member.argument();
    if (element == null) {
      throw annotations.refusal("the type of its elements is unknown. Name it, as in List<Vec3>.");
    }
    annotations.require(
        element != String.class && element != List.class && element != byte[].class,
        "its elements need a bound of their own. Wrap each in a record whose component has a @MaxLength.");
    return unboxed(element);
  }

  private void notePositionOrPlatform(FieldAnnotations annotations, Place place) {
    annotations.require(
        !place.inList()
            || !(annotations.has(Position.class)
                || annotations.has(RidesOn.class)
                || annotations.has(Press.class)),
        "@Position, @RidesOn and @Press cannot be in a list. Move the component out of it.");
    if (annotations.has(Position.class)) {
      annotations.require(!place.ownerOnly(), "onlookers need the @Position. Remove @OwnerOnly.");
      annotations.require(
          annotations.turn() == 0, "a @Position is no angle. Remove @Degrees or @Radians.");
      position = requireFirst(position, place, annotations, "@Position");
    }
    if (annotations.has(RidesOn.class)) {
      platform = requireFirst(platform, place, annotations, "@RidesOn");
    }
  }

  private static Place requireFirst(
      @Nullable Place earlier, Place place, FieldAnnotations annotations, String annotation) {
    if (earlier != null) {
      throw annotations.refusal(earlier.path() + " has " + annotation + " too. Keep one.");
    }
    return place;
  }

  private Node nodeFor(Class<?> type, FieldAnnotations annotations, Place place) {
    if (type.isPrimitive() || type.isEnum() || type == EntityId.class) {
      annotations.require(
          !type.isEnum() || !RecordReflection.constantsOf(type).isEmpty(),
          "its enum has no constants. Add one.");
      return new ScalarNode(type, annotations);
    }
    if (type == Quat.class) {
      return QuatNode.of(annotations);
    }
    if (type == Vec2.class || type == Vec3.class) {
      Declaration vector = RecordReflection.declarationOf(type);
      Node axis = new ScalarNode(float.class, annotations);
      return new VectorNode(
          annotations.path(),
          vector.constructor(),
          vector.members().stream().map(member -> RecordNode.Part.of(member, axis, false)).toList(),
          annotations);
    }
    if (type == String.class) {
      return new StringNode(annotations.path(), annotations.maxLength());
    }
    if (type == byte[].class) {
      return new BytesNode(annotations.maxLength());
    }
    annotations.require(
        !enclosing.contains(type),
        type.getSimpleName() + " contains itself. Refer to others by an EntityId or an index.");
    annotations.require(
        enclosing.size() < MAX_DEPTH,
        "records nest more than " + MAX_DEPTH + " deep. Flatten them.");
    return record(type, place);
  }

  private boolean isSupported(Class<?> type) {
    return (type.isPrimitive() && type != void.class)
        || type.isEnum()
        || type.isRecord()
        || type == String.class
        || (type == byte[].class && role == RecordRole.MESSAGE);
  }

  private static String fixFor(Class<?> type) {
    if (unboxed(type).isPrimitive()) {
      return "Use " + unboxed(type) + ", which cannot be null.";
    }
    if (type.isArray() || Collection.class.isAssignableFrom(type)) {
      return "Use a List with @MaxLength.";
    }
    if (Map.class.isAssignableFrom(type)) {
      return "Use a List of records with @MaxLength.";
    }
    return "Use a primitive, an enum, Vec2, Vec3, Quat, EntityId, a String, a List or a record of those.";
  }

  private static Class<?> unboxed(Class<?> type) {
    return MethodType.methodType(type).unwrap().returnType();
  }

  private static String describe(Class<?> type) {
    return type.getSimpleName()
        + (type.isEnum()
            ? RecordReflection.constantsOf(type).stream()
                .map(constant -> ((Enum<?>) constant).name())
                .collect(joining(", ", "{", "}"))
            : "");
  }
}
