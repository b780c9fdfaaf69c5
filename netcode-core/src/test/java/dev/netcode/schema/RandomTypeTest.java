package dev.netcode.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.bits.MalformedException;
import dev.netcode.field.EntityId;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.schema.InventedRecords.Value;
import dev.netcode.schema.TypeModel.Measure;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What holds for every nesting of field types. Set {@code types} to try more of them. */
class RandomTypeTest {
  private static final int TYPES = Integer.getInteger("types", 120);
  private static final int VALUES_PER_TYPE = 5;
  private static final List<RandomType> STATES = invent(RecordRole.STATE);

  private static List<RandomType> invent(RecordRole role) {
    return LongStream.range(0, TYPES)
        .boxed()
        .flatMap(seed -> RandomType.of(seed, role).stream())
        .toList();
  }

  private static void forAll(List<RandomType> types, Consumer<RandomType> property) {
    assertThat(types.size()).isGreaterThan(TYPES / 4);
    for (RandomType type : types) {
      for (int seed = 0; seed < VALUES_PER_TYPE; seed++) {
        type.random.setSeed(Bits.stir(types.indexOf(type) + 1, seed));
        try {
          property.accept(type);
        } catch (RuntimeException | AssertionError failure) {
          throw new AssertionError(
              String.join("\n", type.schema.description()) + "\n" + failure, failure);
        }
      }
    }
  }

  @Test
  void eachLayoutRoundsAndHidesWhatItShouldAndNothingElse() {
    assertThat(STATES).anyMatch(type -> type.schema.bulkFields().size() > 1);
    forAll(
        STATES,
        type -> {
          Object value = type.next();
          for (Schema<Object> schema : List.of(type.schema, type.schema.whole())) {
            checkLayout(schema, schema.exact(), value, value);
            checkLayout(schema, schema.shared(), value, rounded(type, value, measure -> false));
            checkLayout(schema, schema.predicted(), value, rounded(type, value, Measure::tolerant));
            checkLayout(schema, schema.rounded(), value, rounded(type, value, Measure::quantized));
          }
        });
  }

  private static void checkLayout(
      Schema<Object> schema, Layout<Object> layout, Object value, Object expected) {
    long[] row = new long[layout.size()];
    Arrays.fill(row, -1);
    layout.pack(value, row, 0);
    BitWriter out = new BitWriter();
    layout.write(row, 0, out);
    long[] received = new long[row.length];
    layout.read(reader(out), received, 0);
    assertThat(received).isEqualTo(row);

    Object[] bulk =
        layout.bulk().stream()
            .map(
                codec ->
                    codec.hiddenValue() != null
                        ? codec.hiddenValue()
                        : send(
                            codec,
                            codec.empty(),
                            codec.capture(value, codec.empty()),
                            codec.empty()))
            .toArray();
    assertThat(layout.unpack(received, 0, bulk)).isEqualTo(expected);
    long[] wide = new long[schema.exact().size()];
    Arrays.fill(wide, -1);
    layout.widen(received, 0, wide);
    assertThat(schema.exact().unpack(wide, 0, bulk)).isEqualTo(expected);
  }

  @Test
  void aMessageArrivesRounded() {
    forAll(
        invent(RecordRole.MESSAGE),
        type -> {
          Object value = type.next();
          BitWriter out = new BitWriter();
          type.schema.write(value, out);
          assertThat(type.schema.read(reader(out)))
              .isEqualTo(rounded(type, value, Measure::quantized));

          for (int tries = 0; tries < 10; tries++) {
            assertValidOrRefused(type, () -> type.schema.read(damaged(out, type.random)));
          }
        });
  }

  @Test
  void anInputArrivesRounded() {
    forAll(
        invent(RecordRole.INPUT),
        type -> {
          Object value = type.next();
          checkLayout(
              type.schema, type.schema.rounded(), value, rounded(type, value, Measure::quantized));
          assertThat(type.schema.blank()).isEqualTo(type.model.blank());
        });
  }

  @Test
  void anyLanesMakeAValidState() {
    forAll(
        STATES,
        type -> {
          Schema<Object> schema = type.schema.whole();
          for (Layout<Object> layout :
              List.of(schema.exact(), schema.predicted(), schema.rounded())) {
            long[] row =
                layout.lanes().stream()
                    .mapToLong(lane -> lane.wrap(type.random.nextLong() >> type.random.nextInt(64)))
                    .toArray();
            assertThat(schema.isFinite(layout.unpack(row, 0))).isTrue();
          }
        });
  }

  @Test
  void aBlendMovesNumbersAndSwitchesAllElse() {
    forAll(
        STATES,
        type -> {
          Object from = type.next();
          Object other = type.next();
          assertThat(blend(type.schema, from, other, 0)).isEqualTo(from);
          Object between = blend(type.schema, from, other, 0.5f);
          assertThat(between).isEqualTo(blend(type.schema.whole(), from, other, 0.5f));
          assertThat(withoutNumbers(type, between)).isEqualTo(withoutNumbers(type, from));
          assertThat(blend(type.schema.whole(), from, other, 1)).isEqualTo(other);
          // The members of a set are its keys, which never blend.
          if (type.schema.description().stream().noneMatch(line -> line.contains("Set<"))) {
            assertThat(blend(type.schema, from, moved(type, from, Measure::quantized, 4), 0.25f))
                .isEqualTo(moved(type, from, Measure::quantized, 1));
          }
        });
  }

  private static Object blend(Schema<Object> schema, Object from, Object to, float share) {
    long[] lanes = exactLanes(schema, from);
    schema.blend(lanes, exactLanes(schema, to), share, lanes);
    Object[] bulk =
        schema.bulkFields().stream()
            .map(field -> field.blend(field.in(from), field.in(to), share))
            .toArray();
    return schema.exact().unpack(lanes, 0, bulk);
  }

  @Test
  void aToleranceAllowsSmallErrorsOnlyWhereItIsDeclared() {
    forAll(
        STATES,
        type -> {
          Object value = type.next();
          assertThat(
                  type.schema.withinTolerance(
                      value, moved(type, value, Measure::tolerant, RandomType.TOLERANCE / 2)))
              .isTrue();
          for (Object other :
              List.of(
                  moved(type, value, Measure::tolerant, RandomType.TOLERANCE * 2),
                  moved(type, value, measure -> !measure.tolerant(), RandomType.TOLERANCE / 2))) {
            assertThat(type.schema.withinTolerance(value, other)).isEqualTo(value.equals(other));
            assertThat(type.schema.differences(value, other).isEmpty())
                .isEqualTo(value.equals(other));
          }
        });
  }

  @Test
  void anAdmittedStateIsEqualImmutableAndInOrder() {
    forAll(
        STATES,
        type -> {
          Object value = type.next();
          Object admitted =
              Objects.requireNonNull(
                  type.schema.admit(value, type.schema.admit(type.next(), null)));
          assertThat(admitted).isEqualTo(value).hasSameHashCodeAs(value);
          assertThat(value).isEqualTo(admitted);
          assertThat(type.schema.admit(admitted, null)).isSameAs(admitted);
          assertImmutableAndSorted(admitted);
          // The text shows the order, which must not depend on how a state came about.
          Schema<Object> whole = type.schema.whole();
          assertThat(whole.exact().unpack(exactLanes(whole, value), 0))
              .hasToString(admitted.toString());

          Object broken = moved(type, value, measure -> true, Double.NaN);
          assertThat(type.schema.admit(broken, admitted) != null).isEqualTo(broken.equals(value));
          assertThat(type.schema.firstInvalidField(broken))
              .contains(broken.equals(value) ? "is valid" : "NaN");
        });
  }

  private static void assertImmutableAndSorted(Object value) {
    Collection<?> inside = List.of();
    if (value instanceof Value record) {
      inside = record.components;
    } else if (value instanceof Optional<?> optional) {
      inside = optional.stream().toList();
    } else if (value instanceof Map<?, ?> map) {
      assertImmutableAndSorted(map.keySet());
      inside = map.values();
    } else if (value instanceof Collection<?> collection && !collection.isEmpty()) {
      inside = collection;
      assertThatThrownBy(collection::clear).isInstanceOf(UnsupportedOperationException.class);
      if (value instanceof Set && collection.iterator().next() instanceof Comparable) {
        assertThat(collection.toArray()).isEqualTo(new TreeSet<Object>(collection).toArray());
      }
    }
    inside.forEach(RandomTypeTest::assertImmutableAndSorted);
  }

  @Test
  void everyIdIsMapped() {
    forAll(
        STATES,
        type -> {
          Object value = Objects.requireNonNull(type.schema.admit(type.next(), null));
          assertThat(type.schema.mapIds(value, id -> id)).isSameAs(value);
          Object mapped = type.schema.mapIds(value, RandomTypeTest::mirror);
          assertThat(mapped)
              .isEqualTo(
                  type.model.rewrite(
                      value,
                      (leaf, each) -> each instanceof EntityId id ? mirror(id) : each,
                      false));
          assertImmutableAndSorted(mapped);
        });
  }

  private static EntityId mirror(EntityId id) {
    return new EntityId(1000 - id.value());
  }

  @Test
  void aChainOfChangesRebuildsABulkFieldAndADamagedOneStaysInBounds() {
    forAll(
        STATES,
        type -> {
          Layout<Object> layout = type.schema.exact();
          for (int field = 0; field < layout.bulk().size(); field++) {
            BulkCodec codec = layout.bulk().get(field);
            BulkValue onServer = codec.empty();
            BulkValue onClient = codec.empty();
            Object state = type.next();
            for (int round = 0; round < 4; round++) {
              BulkValue next = codec.capture(state, onServer);
              checkDamagedChange(type, field, onServer, next);
              onClient = send(codec, onServer, next, onClient);
              onServer = next;
              assertThat(BulkValue.resolve(onClient))
                  .isEqualTo(type.schema.bulkFields().get(field).in(state));
              assertThat(onClient.digest()).isEqualTo(onServer.digest());
              state = edit(type, state);
            }
          }
        });
  }

  private static void checkDamagedChange(
      RandomType type, int field, BulkValue base, BulkValue next) {
    Layout<Object> layout = type.schema.exact();
    BulkCodec codec = layout.bulk().get(field);
    BitWriter out = new BitWriter();
    codec.writeChange(base, next, out);
    assertValidOrRefused(
        type,
        () -> {
          Object[] bulk = type.schema.bulkOf(type.schema.blank());
          bulk[field] = codec.readChange(base, damaged(out, type.random));
          return layout.unpack(new long[layout.size()], 0, bulk);
        });
  }

  /** Changes a few leaves, and then moves and removes elements of the outermost lists. */
  private static Object edit(RandomType type, Object state) {
    Random random = type.random;
    Value edited =
        (Value)
            type.model.rewrite(
                state, (leaf, each) -> random.nextInt(10) == 0 ? leaf.random(random) : each, false);
    for (Object component : edited.components) {
      if (component instanceof List<?> list && list.size() > 1) {
        Collections.rotate(list, random.nextInt(3));
        Collections.swap(list, 0, random.nextInt(list.size()));
        list.subList(0, random.nextInt(2)).clear();
      }
    }
    return random.nextInt(5) == 0 ? type.next() : edited;
  }

  private static BulkValue send(BulkCodec codec, BulkValue base, BulkValue next, BulkValue held) {
    BitWriter out = new BitWriter();
    codec.writeChange(base, next, out);
    return codec.readChange(held, reader(out));
  }

  private static void assertValidOrRefused(RandomType type, Supplier<Object> decoder) {
    try {
      assertThat(type.schema.firstInvalidField(decoder.get())).endsWith("is valid");
    } catch (MalformedException refused) {
      // This is the one way in which a decoder may fail.
    }
  }

  private static BitReader damaged(BitWriter out, Random random) {
    byte[] bytes = Arrays.copyOf(out.toByteArray(), out.byteCount() + 1 + random.nextInt(40));
    int at = random.nextInt(out.byteCount() + 1);
    for (int end = Math.min(bytes.length, at + 1 + random.nextInt(2) * 12); at < end; at++) {
      bytes[at] = (byte) (random.nextInt(4) == 0 ? -1 : random.nextInt());
    }
    return new BitReader().wrap(bytes);
  }

  private static BitReader reader(BitWriter out) {
    return new BitReader().wrap(out.toByteArray());
  }

  private static long[] exactLanes(Schema<Object> schema, Object value) {
    long[] lanes = new long[schema.exact().size()];
    schema.exact().pack(value, lanes, 0);
    return lanes;
  }

  private static Object rounded(RandomType type, Object value, Predicate<Measure> where) {
    return type.model.rewrite(
        value,
        numbers(where, number -> Math.floor(number / RandomType.STEP) * RandomType.STEP),
        true);
  }

  private static Object moved(RandomType type, Object value, Predicate<Measure> where, double by) {
    return type.model.rewrite(value, numbers(where, number -> number + by), false);
  }

  /** Returns a value's text, in the library's order, with every fraction left out. */
  private static String withoutNumbers(RandomType type, Object value) {
    return String.valueOf(type.schema.admit(value, null)).replaceAll("-?\\d+\\.\\d+", "");
  }

  private static TypeModel.Rewrite numbers(Predicate<Measure> where, DoubleUnaryOperator change) {
    return (leaf, value) -> where.test(leaf.measure()) ? changed(value, change) : value;
  }

  private static Object changed(Object value, DoubleUnaryOperator change) {
    if (value instanceof Float number) {
      return axis(number.floatValue(), change);
    } else if (value instanceof Vec2 vector) {
      return new Vec2(axis(vector.x(), change), axis(vector.y(), change));
    } else if (value instanceof Vec3 vector) {
      return new Vec3(axis(vector.x(), change), axis(vector.y(), change), axis(vector.z(), change));
    }
    return value instanceof Double number ? (Object) change.applyAsDouble(number) : value;
  }

  private static float axis(float number, DoubleUnaryOperator change) {
    return (float) change.applyAsDouble(number);
  }
}
