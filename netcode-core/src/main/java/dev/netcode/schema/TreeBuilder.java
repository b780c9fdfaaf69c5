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
import dev.netcode.schema.RecordSource.Access;
import dev.netcode.schema.RecordSource.Component;
import dev.netcode.schema.RecordSource.TypeUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Builds the tree of {@link Node nodes} for a record type, and so decides which field types are
 * supported. On the way it checks the annotations and writes the description that both ends
 * compare.
 */
final class TreeBuilder {
  private static final int MAX_DEPTH = 8;
  private static final Set<Class<?>> COLLECTIONS =
      Set.of(List.class, Set.class, Map.class, Optional.class);

  /** What surrounds a component. */
  private record Place(boolean inCollection, boolean inCase, boolean ownerOnly) {}

  private final RecordSource source;
  private final RecordRole role;
  private final DefaultRange defaultRange;
  private final List<String> description = new ArrayList<>();
  private final List<Class<?>> enclosing = new ArrayList<>();
  private final Node root;
  private @Nullable String position;
  private @Nullable String platform;
  private boolean hasToleranceStep;

  TreeBuilder(RecordSource source, Class<?> type, RecordRole role, DefaultRange defaultRange) {
    this.source = source;
    this.role = role;
    this.defaultRange = defaultRange;
    String name = source.name(type);
    Place top = new Place(false, false, false);
    Access access = source.record(type);
    if (access != null) {
      root = record(type, access, name, top);
    } else if (type.isEnum() && role == RecordRole.MESSAGE) {
      // A family of messages or events is registered case by case, and a case may be an enum.
      root = component(new TypeUse(type, List.of()), plain(name), top);
    } else if (source.subtypes(type).isEmpty()) {
      throw new IllegalArgumentException(
          name + " is not a record. " + TypeAdvice.toBecomeRecord(type));
    } else if (role == RecordRole.STATE) {
      throw new IllegalArgumentException(
          name
              + " is sealed, but an entity keeps one record all its life. Make it a component of a record, and register that.");
    } else {
      description.add(name + ": " + describe(new TypeUse(type, List.of())));
      root = sealed(type, plain(name), top);
    }
    if (platform != null && position == null) {
      throw new IllegalArgumentException(
          platform + ": @RidesOn has no position to carry. Mark a Vec3 or a Vec2 with @Position.");
    }
  }

  boolean hasToleranceStep() {
    return hasToleranceStep;
  }

  Node root() {
    return root;
  }

  List<String> description() {
    return List.copyOf(description);
  }

  /** Returns the path of the {@code @Position}, which starts with the record's name, or null. */
  @Nullable String position() {
    return position;
  }

  @Nullable String platform() {
    return platform;
  }

  private RecordNode record(Class<?> type, Access access, String path, Place place) {
    enclosing.add(type);
    List<RecordNode.Part> parts = new ArrayList<>();
    for (Component component : access.components()) {
      FieldAnnotations annotations =
          new FieldAnnotations(
              path + "." + component.name(), role, defaultRange, component.annotations());
      boolean ownerOnly = annotations.has(OwnerOnly.class);
      Place inner =
          new Place(
              place.inCollection() || COLLECTIONS.contains(component.type().raw()),
              place.inCase(),
              place.ownerOnly() || ownerOnly);
      parts.add(
          RecordNode.Part.of(
              component, parts.size(), component(component.type(), annotations, inner), ownerOnly));
    }
    enclosing.remove(type);
    RecordNode node = new RecordNode(path, access, parts);
    if (role != RecordRole.MESSAGE) {
      OrderCheck.requireKept(node);
    }
    return node;
  }

  private Node component(TypeUse type, FieldAnnotations annotations, Place place) {
    requireSupported(type, annotations, false);
    Class<?> leaf = leafOf(type);
    Access access = isBuiltIn(leaf) ? null : source.record(leaf);
    annotations.check(leaf, access, boundedDepth(type));
    hasToleranceStep |= annotations.toleranceStep() > 0;
    notePositionOrPlatform(annotations, place);
    description.add(annotations.path() + ": " + describe(type) + annotations.describe());
    return nodeFor(type, annotations, place, true);
  }

  private void requireSupported(TypeUse use, FieldAnnotations annotations, boolean isArgument) {
    Class<?> type = isArgument ? TypeAdvice.unboxed(use.raw()) : use.raw();
    if (COLLECTIONS.contains(type)) {
      annotations.require(
          !use.arguments().isEmpty()
              && use.arguments().stream().noneMatch(each -> each.raw() == Object.class),
          "the type of its elements is unknown. Name it, as in List<Vec3>.");
      use.arguments().forEach(argument -> requireSupported(argument, annotations, true));
      return;
    }
    annotations.require(
        (isBuiltIn(type) && (type != byte[].class || role == RecordRole.MESSAGE))
            || source.record(type) != null
            || !source.subtypes(type).isEmpty(),
        type.getSimpleName() + " is not supported. " + TypeAdvice.toReplace(type));
  }

  static boolean isBuiltIn(Class<?> type) {
    return isScalar(type)
        || type == Vec2.class
        || type == Vec3.class
        || type == Quat.class
        || type == UUID.class
        || type == String.class
        || type == byte[].class;
  }

  private static boolean isScalar(Class<?> type) {
    return (type.isPrimitive() && type != void.class) || type.isEnum() || type == EntityId.class;
  }

  /** Returns the type that a component's annotations round: for a map, that of its values. */
  private static Class<?> leafOf(TypeUse type) {
    return COLLECTIONS.contains(type.raw())
        ? leafOf(type.arguments().get(type.arguments().size() - 1))
        : TypeAdvice.unboxed(type.raw());
  }

  /** Returns how many strings, arrays and collections lie inside one another in a type. */
  private static int boundedDepth(TypeUse type) {
    if (!COLLECTIONS.contains(type.raw())) {
      return type.raw() == String.class || type.raw() == byte[].class ? 1 : 0;
    }
    int inner = type.arguments().stream().mapToInt(TreeBuilder::boundedDepth).max().orElse(0);
    return type.raw() == Optional.class ? inner : inner + 1;
  }

  private void notePositionOrPlatform(FieldAnnotations annotations, Place place) {
    boolean placesEntity = annotations.has(Position.class) || annotations.has(RidesOn.class);
    annotations.require(
        !place.inCollection() || !(placesEntity || annotations.has(Press.class)),
        "@Position, @RidesOn and @Press cannot be in a list, a set, a map or an Optional. Move the component out of it.");
    annotations.require(
        !place.inCase() || !placesEntity,
        "an entity needs its @Position and @RidesOn in every case. Move the component out of the sealed type, to the record that holds it.");
    if (annotations.has(Position.class)) {
      annotations.require(!place.ownerOnly(), "onlookers need the @Position. Remove @OwnerOnly.");
      annotations.require(
          annotations.turn() == 0, "a @Position is no angle. Remove @Degrees or @Radians.");
      annotations.require(position == null, position + " has @Position too. Keep one.");
      position = annotations.path();
    }
    if (annotations.has(RidesOn.class)) {
      annotations.require(platform == null, platform + " has @RidesOn too. Keep one.");
      platform = annotations.path();
    }
  }

  /**
   * The outermost string or collection of a component takes the value of its {@code @MaxLength}.
   */
  private Node nodeFor(TypeUse use, FieldAnnotations annotations, Place place, boolean outermost) {
    Class<?> type = TypeAdvice.unboxed(use.raw());
    if (COLLECTIONS.contains(type)) {
      return collection(use, annotations, place, outermost);
    } else if (isScalar(type)) {
      annotations.require(
          !type.isEnum() || !source.constants(type).isEmpty(),
          "its enum has no constants. Add one.");
      return new ScalarNode(type, source.constants(type), annotations);
    } else if (type == Quat.class) {
      return QuatNode.of(annotations);
    } else if (type == Vec2.class || type == Vec3.class) {
      return vector(type == Vec2.class ? BuiltInAccess.VEC2 : BuiltInAccess.VEC3, annotations);
    } else if (type == UUID.class) {
      Node half = new ScalarNode(long.class, List.of(), annotations);
      return new UuidNode(annotations.path(), partsOf(BuiltInAccess.UUID_HALVES, half, half));
    } else if (type == String.class) {
      return new StringNode(annotations.path(), annotations.maxLength(outermost));
    } else if (type == byte[].class) {
      return new BytesNode(annotations.maxLength(outermost));
    }
    annotations.require(
        !enclosing.contains(type),
        type.getSimpleName() + " contains itself. Refer to others by an EntityId or an index.");
    annotations.require(
        enclosing.size() < MAX_DEPTH,
        "records nest more than " + MAX_DEPTH + " deep. Flatten them.");
    Access access = source.record(type);
    if (access == null) {
      return sealed(type, annotations, place);
    }
    return annotations.treatsAsVector()
        ? vector(access, annotations)
        : record(type, access, annotations.path(), place);
  }

  private Node collection(
      TypeUse use, FieldAnnotations annotations, Place place, boolean outermost) {
    String path = annotations.path();
    TypeUse first = use.arguments().get(0);
    if (use.raw() == Optional.class) {
      return new CollectionNode(
          path, 1, nodeFor(first, annotations, place, outermost), new Container.OfOptional());
    }
    int maxLength = annotations.maxLength(outermost);
    boolean isMap = use.raw() == Map.class;
    Node key = nodeFor(first, isMap ? annotations.forKeys() : annotations, place, false);
    Node element =
        isMap
            ? new RecordNode(
                path + "[]",
                BuiltInAccess.MAP_ENTRY,
                partsOf(
                    BuiltInAccess.MAP_ENTRY,
                    key,
                    nodeFor(use.arguments().get(1), annotations, place, false)))
            : key;
    annotations.require(element.exactBits() > 0, "its elements hold nothing. Use a count instead.");
    return new CollectionNode(
        path,
        maxLength,
        element,
        use.raw() == List.class
            ? new Container.OfList()
            : new SortedContainer(first.raw(), key, isMap));
  }

  /** An axis takes the vector's annotations, after any that it has itself. */
  private Node vector(Access access, FieldAnnotations annotations) {
    List<Node> axes = new ArrayList<>();
    for (Component axis : access.components()) {
      FieldAnnotations merged = annotations.forAxis(axis);
      if (!(access instanceof BuiltInAccess)) {
        hasToleranceStep |= merged.toleranceStep() > 0;
        description.add(merged.path() + ": " + describe(axis.type()) + merged.describe());
      }
      axes.add(
          new ScalarNode(
              axis.type().raw(),
              List.of(),
              access instanceof BuiltInAccess ? annotations : merged));
    }
    return new VectorNode(access, partsOf(access, axes.toArray(new Node[0])), annotations);
  }

  private Node sealed(Class<?> type, FieldAnnotations annotations, Place place) {
    List<Class<?>> types = SealedCases.of(source, type);
    List<Node> cases = new ArrayList<>();
    for (Class<?> each : types) {
      FieldAnnotations ofCase = plain(annotations.path() + "." + source.name(each));
      ofCase.require(
          each.isEnum() || source.record(each) != null,
          "a case of a sealed type must be a record or an enum. "
              + TypeAdvice.toBecomeRecord(each));
      ofCase.require(
          types.stream().filter(other -> source.name(other).equals(source.name(each))).count() == 1,
          "two cases of " + type.getSimpleName() + " have this name. Rename one.");
      cases.add(
          nodeFor(
              new TypeUse(each, List.of()),
              ofCase,
              new Place(place.inCollection(), true, place.ownerOnly()),
              true));
    }
    return new SealedNode(types, types.stream().map(source::name).toArray(String[]::new), cases);
  }

  private FieldAnnotations plain(String path) {
    return new FieldAnnotations(path, role, defaultRange, List.of());
  }

  private static List<RecordNode.Part> partsOf(Access access, Node... nodes) {
    List<RecordNode.Part> parts = new ArrayList<>();
    for (Component component : access.components()) {
      parts.add(RecordNode.Part.of(component, parts.size(), nodes[parts.size()], false));
    }
    return parts;
  }

  private String describe(TypeUse use) {
    Class<?> type = TypeAdvice.unboxed(use.raw());
    String name = source.name(type);
    if (COLLECTIONS.contains(type)) {
      return use.arguments().stream().map(this::describe).collect(joining(", ", name + "<", ">"));
    } else if (type.isEnum()) {
      return source.constants(type).stream()
          .map(Enum::name)
          .collect(joining(", ", name + "{", "}"));
    }
    return source.subtypes(type).isEmpty()
        ? name
        : SealedCases.of(source, type).stream()
            .map(each -> describe(new TypeUse(each, List.of())))
            .collect(joining(" | ", name + "{", "}"));
  }
}
