package dev.netcode.schema;

import dev.netcode.bits.Bits;
import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Quantized;
import dev.netcode.field.Tolerance;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.schema.InventedRecords.Family;
import dev.netcode.schema.InventedRecords.Value;
import dev.netcode.schema.RecordSource.Component;
import dev.netcode.schema.TypeModel.Leaf;
import dev.netcode.schema.TypeModel.Many;
import dev.netcode.schema.TypeModel.Measure;
import dev.netcode.schema.TypeModel.Part;
import dev.netcode.schema.TypeModel.Product;
import dev.netcode.schema.TypeModel.Sum;
import dev.netcode.schema.TypeModel.Table;
import java.lang.annotation.Annotation;
import java.lang.reflect.Proxy;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;

/** A record type that a seed has invented, with every kind of field nested at random. */
final class RandomType {
  /** The step of every rounded number. Random numbers lie on a step, or a quarter above one. */
  static final double STEP = 0.5;

  static final double TOLERANCE = 1;
  private static final int INNER_LENGTH = 3;

  final Random random;
  final TypeModel model;
  final Schema<Object> schema;
  private final InventedRecords source = new InventedRecords();
  private final RecordRole role;

  /** What is being chosen for one component. */
  private static final class Draft {
    int maxLength;
    boolean nested;
    Measure measure = Measure.NONE;
  }

  @SuppressWarnings("unchecked") // The tests handle every value as an Object.
  private RandomType(long seed, RecordRole role) {
    this.role = role;
    random = new Random(Bits.stir(1, seed));
    model = record(Objects.requireNonNull(source.takeRecord()), 1 + random.nextInt(6), 0, false);
    schema = Schema.of(source, (Class<Object>) model.use().raw(), role);
  }

  /** Returns the type of a seed, or nothing if it is too large for its role. */
  static Optional<RandomType> of(long seed, RecordRole role) {
    try {
      return Optional.of(new RandomType(seed, role));
    } catch (IllegalArgumentException refused) {
      if (String.valueOf(refused.getMessage()).contains("over the limit")) {
        return Optional.empty();
      }
      throw refused;
    }
  }

  Object next() {
    return model.random(random);
  }

  /** The keys of a map have no annotations that could make two of them equal. */
  private Product record(Supplier<Value> maker, int size, int depth, boolean inKey) {
    List<Part> parts = new ArrayList<>();
    List<Component> components = new ArrayList<>();
    while (parts.size() < size) {
      Draft draft = new Draft();
      TypeModel type = type(draft, depth, inKey);
      boolean ownerOnly = role == RecordRole.STATE && !inKey && random.nextInt(8) == 0;
      components.add(
          new Component("field" + parts.size(), type.use(), annotations(draft, ownerOnly)));
      parts.add(new Part(type, ownerOnly));
    }
    source.declareRecord(maker, components);
    return new Product(maker, parts);
  }

  private TypeModel type(Draft draft, int depth, boolean inKey) {
    int pick = depth >= 4 ? -1 : random.nextInt(8 + 2 * depth);
    Supplier<Value> maker = pick == 4 ? source.takeRecord() : null;
    Family family = pick == 5 ? source.takeFamily() : null;
    if (maker != null) {
      return record(maker, 1 + random.nextInt(3), depth + 1, inKey);
    } else if (family != null) {
      List<Product> cases = new ArrayList<>();
      for (Supplier<Value> each : family.cases().subList(0, 1 + random.nextInt(3))) {
        cases.add(record(each, random.nextInt(3), depth + 1, inKey));
      }
      source.declareSealed(
          family.type(), cases.stream().<Class<?>>map(each -> each.use().raw()).toList());
      return new Sum(family.type(), cases);
    }
    return switch (pick) {
      case 0, 1 ->
          new Many(
              pick == 0 ? List.class : Set.class,
              bound(draft, depth),
              element(draft, depth, inKey));
      case 2 -> new Many(Optional.class, 1, element(draft, depth, inKey));
      case 3 ->
          new Table(
              bound(draft, depth), element(draft, depth + 1, true), element(draft, depth, inKey));
      default -> leaf(draft, depth, inKey);
    };
  }

  private TypeModel element(Draft draft, int depth, boolean inKey) {
    TypeModel type = type(draft, depth + 1, inKey);
    return type instanceof Leaf leaf && leaf.type().isPrimitive()
        ? new Leaf(leaf.blank().getClass(), leaf.blank(), leaf.maker(), leaf.measure())
        : type;
  }

  private int bound(Draft draft, int depth) {
    if (draft.maxLength > 0) {
      draft.nested = true;
      return INNER_LENGTH;
    }
    draft.maxLength =
        1 + random.nextInt(depth < 2 && role != RecordRole.INPUT && random.nextBoolean() ? 30 : 3);
    return draft.maxLength;
  }

  private TypeModel leaf(Draft draft, int depth, boolean inKey) {
    int pick = random.nextInt(14);
    if (pick >= 9) {
      return fraction(pick - 9, draft, inKey);
    }
    if (pick >= 7) {
      int length = bound(draft, depth);
      return plain(
          String.class,
          "",
          from -> {
            StringBuilder text = new StringBuilder();
            from.ints(from.nextInt(length + 1), 0, 4)
                .forEach(index -> text.append("ab\0\ud800".charAt(index)));
            return text.toString();
          });
    }
    return switch (pick) {
      case 0 -> plain(boolean.class, false, Random::nextBoolean);
      case 1 -> plain(char.class, '\0', from -> (char) from.nextInt());
      case 2 -> plain(int.class, 0, from -> from.nextInt() >> from.nextInt(32));
      case 3 -> plain(long.class, 0L, from -> from.nextLong() >> from.nextInt(64));
      case 4 -> plain(DayOfWeek.class, DayOfWeek.MONDAY, from -> DayOfWeek.of(1 + from.nextInt(7)));
      case 5 -> plain(EntityId.class, EntityId.NONE, from -> new EntityId(from.nextInt(100)));
      default ->
          plain(UUID.class, new UUID(0, 0), from -> new UUID(from.nextInt(3) - 1, from.nextLong()));
    };
  }

  private TypeModel fraction(int pick, Draft draft, boolean inKey) {
    Measure measure =
        inKey
            ? Measure.NONE
            : new Measure(random.nextBoolean(), role == RecordRole.STATE && random.nextBoolean());
    draft.measure = inKey ? draft.measure : measure;
    Leaf single = new Leaf(float.class, 0f, RandomType::number, measure);
    Leaf wide = new Leaf(double.class, 0d, from -> (double) number(from), measure);
    Supplier<Value> ownVector = pick == 4 ? source.takeRecord() : null;
    if (ownVector != null) {
      source.declareRecord(
          ownVector,
          List.of(
              new Component("x", single.use(), List.of()),
              new Component("y", wide.use(), List.of())));
      return new Product(ownVector, List.of(new Part(single, false), new Part(wide, false)));
    }
    return switch (pick) {
      case 0 -> wide;
      case 1 ->
          new Leaf(Vec2.class, Vec2.ZERO, from -> new Vec2(number(from), number(from)), measure);
      case 2 ->
          new Leaf(
              Vec3.class,
              Vec3.ZERO,
              from -> new Vec3(number(from), number(from), number(from)),
              measure);
      default -> single;
    };
  }

  private static float number(Random from) {
    return (float) (STEP * (from.nextInt(20) - 10 + (from.nextBoolean() ? 0.25 : 0)));
  }

  private static Leaf plain(Class<?> type, Object blank, Function<Random, Object> maker) {
    return new Leaf(type, blank, maker, Measure.NONE);
  }

  private static List<Annotation> annotations(Draft draft, boolean ownerOnly) {
    List<Annotation> all = new ArrayList<>();
    if (draft.maxLength > 0) {
      all.add(
          annotation(
              MaxLength.class,
              Map.of("value", draft.maxLength, "each", draft.nested ? INNER_LENGTH : 0)));
    }
    if (draft.measure.quantized()) {
      all.add(annotation(Quantized.class, Map.of("step", STEP, "min", -100d, "max", 100d)));
    }
    if (draft.measure.tolerant()) {
      all.add(annotation(Tolerance.class, Map.of("value", TOLERANCE, "step", STEP)));
    }
    if (ownerOnly) {
      all.add(annotation(OwnerOnly.class, Map.of()));
    }
    return all;
  }

  private static Annotation annotation(
      Class<? extends Annotation> type, Map<String, Object> settings) {
    return (Annotation)
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) ->
                method.getName().equals("annotationType") ? type : settings.get(method.getName()));
  }
}
