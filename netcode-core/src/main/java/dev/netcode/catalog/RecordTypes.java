package dev.netcode.catalog;

import static dev.netcode.history.ImmutableLists.toImmutableList;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.field.EntityId;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.schema.RecordRole;
import dev.netcode.schema.RecordSource;
import dev.netcode.schema.Schema;
import dev.netcode.schema.SealedCases;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Encodes and decodes a game's event records, or its message records. Immutable. */
public final class RecordTypes {
  private final RecordSource source;
  private final String noun;
  private final List<Schema<?>> schemas = new ArrayList<>();
  private final Map<Class<?>, Integer> indexes = new HashMap<>();

  /**
   * The noun, "event" or "message", is used in errors, which also name the builder method of that
   * name.
   */
  public RecordTypes(RecordSource source, String noun, Collection<Class<?>> types) {
    this.source = source;
    this.noun = noun;
    for (Class<?> type : types) {
      indexes.put(type, schemas.size());
      schemas.add(Schema.of(source, type, RecordRole.MESSAGE));
    }
  }

  /** Returns the same records, {@linkplain Schema#asInVersionOne rounded as in version 1}. */
  RecordTypes asInVersionOne() {
    RecordTypes copy = new RecordTypes(source, noun, types());
    copy.schemas.replaceAll(Schema::asInVersionOne);
    return copy;
  }

  public List<Class<?>> types() {
    return schemas.stream().<Class<?>>map(Schema::type).collect(toImmutableList());
  }

  /** Returns the class under which an event or a message is registered. */
  public static Class<?> classOf(Object value) {
    // An enum constant with a body has a class of its own.
    return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
  }

  /** Returns the cases of a sealed interface, or any other type alone. All must be registered. */
  public List<Class<?>> casesOf(Class<?> type) {
    List<Class<?>> cases = SealedCases.of(source, type);
    if (!indexes.keySet().containsAll(cases)) {
      throw unregistered(type);
    }
    return cases;
  }

  private IllegalArgumentException unregistered(Class<?> type) {
    return new IllegalArgumentException(
        String.format(
            "%1$s is not a registered %2$s. Add .%2$s(%1$s.class) to the Game builder.",
            type.getSimpleName(), noun));
  }

  /** Returns a type's number on the wire, or says how to register it. */
  public int indexOf(Class<?> type) {
    Integer index = indexes.get(type);
    if (index == null) {
      throw unregistered(type);
    }
    return index;
  }

  /** Returns the schemas, each at its number. */
  public List<Schema<?>> schemas() {
    return List.copyOf(schemas);
  }

  public byte[] encode(Object value, int maxBytes) {
    if (value == null || value instanceof Class<?>) {
      throw new IllegalArgumentException(
          String.format("The %1$s is %2$s. Pass an instance of a registered %1$s.", noun, value));
    }
    int index = indexOf(classOf(value));
    BitWriter out = new BitWriter();
    out.writeUnsigned(index);
    write(schemas.get(index), value, out);
    if (out.byteCount() > maxBytes) {
      throw new IllegalArgumentException(
          String.format(
              "This %s takes %d bytes, over the limit of %d bytes for such %ss. Split it.",
              schemas.get(index).name(), out.byteCount(), maxBytes, noun));
    }
    return out.toByteArray();
  }

  public Object decode(byte[] bytes, int offset, int length) {
    BitReader in = new BitReader().wrap(bytes, offset, length);
    if (schemas.isEmpty()) {
      throw new MalformedException("the game has no " + noun + "s");
    }
    return schemas.get(in.readUnsigned(schemas.size() - 1)).read(in);
  }

  /** Returns a record with each id in it mapped: the same instance if none changes. */
  public Object mapIds(Object value, UnaryOperator<EntityId> mapping) {
    return mapIds(schemas.get(indexOf(classOf(value))), value, mapping);
  }

  /** Returns the ids that a record holds, without {@link EntityId#NONE}. */
  public List<EntityId> idsIn(Object value) {
    if (!schemas.get(indexOf(classOf(value))).holdsIds()) {
      return List.of();
    }
    List<EntityId> ids = new ArrayList<>();
    mapIds(
        value,
        id -> {
          if (!id.isNone()) {
            ids.add(id);
          }
          return id;
        });
    return ids;
  }

  private static <R> Object mapIds(
      Schema<R> schema, Object value, UnaryOperator<EntityId> mapping) {
    return schema.mapIds(schema.type().cast(value), mapping);
  }

  /** Returns the type of a well-formed record. */
  public Class<?> typeOf(byte[] bytes) {
    return schemas.get(new BitReader().wrap(bytes).readUnsigned(schemas.size() - 1)).type();
  }

  /** Says whether two records are of one type and differ in nothing but floating-point values. */
  public boolean areAlike(Object one, Object other) {
    return classOf(one) == classOf(other)
        && areAlike(schemas.get(indexOf(classOf(one))), one, other);
  }

  void describe(List<String> lines) {
    for (Schema<?> schema : schemas) {
      lines.add(noun + " " + schema.name());
      lines.addAll(schema.description());
    }
  }

  private static <R> boolean areAlike(Schema<R> schema, Object one, Object other) {
    return schema.differences(schema.type().cast(one), schema.type().cast(other)).stream()
        .allMatch(difference -> mayDiffer(difference.predicted()));
  }

  /** A correction moves measurements a little, and the server renames a predicted spawn. */
  private static boolean mayDiffer(Object predicted) {
    return predicted instanceof Float
        || predicted instanceof Double
        || predicted instanceof Vec2
        || predicted instanceof Vec3
        || predicted instanceof Quat
        || (predicted instanceof EntityId id && id.value() >= Catalog.FIRST_PROVISIONAL_ID);
  }

  private static <R> void write(Schema<R> schema, Object value, BitWriter out) {
    schema.write(schema.type().cast(value), out);
  }
}
