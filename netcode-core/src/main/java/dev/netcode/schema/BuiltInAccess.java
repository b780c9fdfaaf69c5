package dev.netcode.schema;

import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.schema.RecordSource.Arguments;
import dev.netcode.schema.RecordSource.Component;
import dev.netcode.schema.RecordSource.TypeUse;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The types of the JDK and of this library that travel as if they were records. */
enum BuiltInAccess implements RecordSource.Access {
  VEC2,
  VEC3,
  UUID_HALVES,
  MAP_ENTRY;

  @Override
  public List<Component> components() {
    return switch (this) {
      case VEC2 -> all(float.class, "x", "y");
      case VEC3 -> all(float.class, "x", "y", "z");
      case UUID_HALVES -> all(long.class, "high", "low");
      case MAP_ENTRY -> all(Object.class, "key", "value");
    };
  }

  @Override
  public long primitive(Object record, int index) {
    if (record instanceof Vec3 vector) {
      return Float.floatToRawIntBits(
          index == 0 ? vector.x() : index == 1 ? vector.y() : vector.z());
    }
    if (record instanceof Vec2 vector) {
      return Float.floatToRawIntBits(index == 0 ? vector.x() : vector.y());
    }
    UUID id = (UUID) record;
    return index == 0 ? id.getMostSignificantBits() : id.getLeastSignificantBits();
  }

  @Override
  public @Nullable Object reference(Object record, int index) {
    Map.Entry<?, ?> entry = (Map.Entry<?, ?>) record;
    return index == 0 ? entry.getKey() : entry.getValue();
  }

  @Override
  public Object construct(Arguments arguments, long[] lanes, int offset, Object[] objects) {
    return switch (this) {
      case VEC2 ->
          new Vec2(
              axis(arguments.primitive(0, lanes, offset, objects)),
              axis(arguments.primitive(1, lanes, offset, objects)));
      case VEC3 ->
          new Vec3(
              axis(arguments.primitive(0, lanes, offset, objects)),
              axis(arguments.primitive(1, lanes, offset, objects)),
              axis(arguments.primitive(2, lanes, offset, objects)));
      case UUID_HALVES ->
          new UUID(
              arguments.primitive(0, lanes, offset, objects),
              arguments.primitive(1, lanes, offset, objects));
      case MAP_ENTRY ->
          Map.entry(
              arguments.reference(0, lanes, offset, objects),
              arguments.reference(1, lanes, offset, objects));
    };
  }

  private static float axis(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  private static List<Component> all(Class<?> type, String... names) {
    return List.of(
        Arrays.stream(names)
            .map(name -> new Component(name, new TypeUse(type, List.of()), List.of()))
            .toArray(Component[]::new));
  }
}
