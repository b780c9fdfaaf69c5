package dev.netcode.schema;

import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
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
  public RecordSource.Maker maker(List<? extends RecordSource.Argument> arguments) {
    RecordSource.Argument first = arguments.get(0);
    RecordSource.Argument second = arguments.get(1);
    RecordSource.Argument last = arguments.get(arguments.size() - 1);
    return switch (this) {
      case VEC2 ->
          (lanes, offset, objects) ->
              new Vec2(
                  axis(first.primitive(lanes, offset, objects)),
                  axis(second.primitive(lanes, offset, objects)));
      case VEC3 ->
          (lanes, offset, objects) ->
              new Vec3(
                  axis(first.primitive(lanes, offset, objects)),
                  axis(second.primitive(lanes, offset, objects)),
                  axis(last.primitive(lanes, offset, objects)));
      case UUID_HALVES ->
          (lanes, offset, objects) ->
              new UUID(
                  first.primitive(lanes, offset, objects),
                  second.primitive(lanes, offset, objects));
      case MAP_ENTRY ->
          (lanes, offset, objects) ->
              Map.entry(
                  first.reference(lanes, offset, objects),
                  second.reference(lanes, offset, objects));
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
