package dev.netcode.schema;

import static dev.netcode.schema.RecordRole.INPUT;
import static dev.netcode.schema.RecordRole.MESSAGE;
import static dev.netcode.schema.RecordRole.STATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.math.Vec2;
import java.time.DayOfWeek;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each refused declaration stands beside the one that its error advises, which is accepted. */
class RefusalFixTest {
  record Unbounded(Set<Integer> ids) {}

  record Bounded(@MaxLength(4) Set<Integer> ids) {}

  record UnboundedNames(@MaxLength(4) List<String> names) {}

  record Names(@MaxLength(value = 4, each = 32) List<String> names) {}

  record UnboundedKeys(@MaxLength(4) Map<String, Integer> scores) {}

  record Scores(@MaxLength(value = 4, each = 32) Map<String, Integer> scores) {}

  record IdleEach(@MaxLength(value = 4, each = 2) Set<Integer> ids) {}

  record UnboundedTitle(Optional<String> title) {}

  record Title(@MaxLength(8) Optional<String> title) {}

  record BoundedOptional(@MaxLength(1) Optional<Integer> count) {}

  record Count(Optional<Integer> count) {}

  record Boxed(Integer count) {}

  record Special(OptionalInt count) {}

  record Unknown(Optional<?> count) {}

  record Concrete(@MaxLength(value = 4, each = 32) HashMap<String, Integer> scores) {}

  record ConcreteSet(@MaxLength(7) EnumSet<DayOfWeek> days) {}

  record Days(@MaxLength(7) Set<DayOfWeek> days) {}

  record RoundedId(@Quantized(step = 1) UUID id) {}

  record Id(UUID id) {}

  interface Open {}

  record HasOpen(Open mode) {}

  sealed interface Mode {}

  record Idle() implements Mode {}

  record Walking(@Quantized(step = 0.1) float speed) implements Mode {}

  record HasMode(Mode mode) {}

  record RoundedMode(@Quantized(step = 0.1) Mode mode) {}

  sealed interface Mixed {}

  static final class Plain implements Mixed {}

  record HasMixed(Mixed mode) {}

  sealed interface Placed {}

  record Standing(@Position Vec2 position) implements Placed {}

  record HasPlaced(Placed mode) {}

  record PlacedOutside(@Position Vec2 position, Mode mode) {}

  record MaybePlaced(@Position Optional<Vec2> position) {}

  sealed interface Chain {}

  record Link(Optional<Chain> next) implements Chain {}

  record HasChain(Chain chain) {}

  record Linked(Optional<EntityId> next) {}

  record Empties(@MaxLength(4) Set<Idle> idlers) {}

  record Counted(int idlers) {}

  record MaybePress(@Press Optional<Boolean> jump) {}

  record Pressed(@Press boolean jump) {}

  record Point(float x, float y) {}

  record AtPoint(@Position Point position) {}

  record Cell(int x, int y) {}

  record AtCell(@Position Cell position) {}

  record Body(Vec2 position, float mass) {}

  record AtBody(@Position Body body) {}

  record PlacedBody(@Position Vec2 position, float mass) {}

  record HasBody(PlacedBody body) {}

  record Huge(@MaxLength(2000) List<UUID> ids) {}

  record Large(@MaxLength(1000) List<UUID> ids) {}

  record Slot<T>(T item) {}

  record HasSlot(Slot<UUID> slot) {}

  record HasId(Id slot) {}

  record CopiedSet(@MaxLength(4) Set<Integer> ids) {
    CopiedSet {
      ids = Set.copyOf(ids);
    }
  }

  record CopiedMap(@MaxLength(4) Map<DayOfWeek, Integer> hours) {
    CopiedMap {
      hours = new HashMap<>(hours);
    }
  }

  record OrderedCopy(@MaxLength(4) Map<DayOfWeek, Integer> hours) {
    OrderedCopy {
      hours = Collections.unmodifiableMap(new TreeMap<>(hours));
    }
  }

  static Stream<Arguments> refusals() {
    return Stream.of(
        arguments(Unbounded.class, STATE, "Add @MaxLength", Bounded.class),
        arguments(UnboundedNames.class, STATE, "@MaxLength(value = 4, each = 32)", Names.class),
        arguments(UnboundedKeys.class, MESSAGE, "@MaxLength(value = 4, each = 32)", Scores.class),
        arguments(IdleEach.class, STATE, "Remove each", Bounded.class),
        arguments(UnboundedTitle.class, INPUT, "Add @MaxLength", Title.class),
        arguments(BoundedOptional.class, STATE, "Remove it", Count.class),
        arguments(Boxed.class, STATE, "Optional<Integer>", Count.class),
        arguments(Special.class, STATE, "an Optional of the boxed number", Count.class),
        arguments(Unknown.class, STATE, "Name it", Count.class),
        arguments(Concrete.class, STATE, "Declare it as a Map", Scores.class),
        arguments(ConcreteSet.class, STATE, "Declare it as a Set", Days.class),
        arguments(RoundedId.class, STATE, "Remove it", Id.class),
        arguments(HasOpen.class, STATE, "Make it a sealed interface", HasMode.class),
        arguments(Mode.class, STATE, "Make it a component of a record", HasMode.class),
        arguments(RoundedMode.class, STATE, "Remove it", HasMode.class),
        arguments(HasMixed.class, STATE, "must be a record or an enum", HasMode.class),
        arguments(HasPlaced.class, STATE, "out of the sealed type", PlacedOutside.class),
        arguments(MaybePlaced.class, STATE, "Move the component out", PlacedOutside.class),
        arguments(HasChain.class, STATE, "by an EntityId", Linked.class),
        arguments(Empties.class, STATE, "Use a count", Counted.class),
        arguments(MaybePress.class, INPUT, "Move the component out", Pressed.class),
        arguments(AtCell.class, STATE, "change the type", AtPoint.class),
        arguments(AtBody.class, STATE, "move it to a component", HasBody.class),
        arguments(Huge.class, STATE, "Lower a @MaxLength", Large.class),
        arguments(HasSlot.class, STATE, "in place of a type parameter", HasId.class),
        arguments(CopiedSet.class, STATE, "Remove the copy", Bounded.class),
        arguments(CopiedMap.class, INPUT, "Remove the copy", OrderedCopy.class));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void theFixThatARefusalNamesWorks(Class<?> refused, RecordRole role, String fix, Class<?> fixed) {
    assertThatThrownBy(() -> Reflected.schema(refused, role))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith(refused.getSimpleName())
        .hasMessageContaining(fix);
    assertThat(Reflected.schema(fixed, role).description()).isNotEmpty();
  }
}
