package dev.netcode.schema;

import static dev.netcode.schema.RecordRole.INPUT;
import static dev.netcode.schema.RecordRole.MESSAGE;
import static dev.netcode.schema.RecordRole.STATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.netcode.field.Axis;
import dev.netcode.field.Degrees;
import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Press;
import dev.netcode.field.Quantized;
import dev.netcode.field.RidesOn;
import dev.netcode.field.Tolerance;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec3;
import dev.netcode.schema.SampleRecords.Body;
import dev.netcode.schema.SampleRecords.Stance;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DeclarationTest {
  enum Nothing {}

  record Empty() {}

  record Boxed(Integer bad) {}

  record Mapped(Map<String, Integer> bad) {}

  record Mutable(StringBuilder bad) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Bytes(@MaxLength(4) byte[] bad) {}

  record Generic<T>(T bad) {}

  record Wild(@MaxLength(2) List<?> bad) {}

  record Unbounded(String bad) {}

  record Names(@MaxLength(2) List<String> bad) {}

  record Hollow(@MaxLength(2) List<Empty> bad) {}

  record Choiceless(Nothing bad) {}

  record Tree(@MaxLength(2) List<Tree> bad) {}

  record Jump(@Press boolean bad) {}

  record Jumps(@Press @MaxLength(2) List<Boolean> bad) {}

  record Throttle(@Press float bad) {}

  record Stick(@Axis float bad) {}

  record Hidden(@OwnerOnly @Position Vec3 bad) {}

  record Twice(Body body, @Position Vec3 bad) {}

  record Adrift(@RidesOn EntityId bad) {}

  record Stepless(@Quantized(step = 0) float bad) {}

  record Backwards(@Quantized(step = 1, min = 2, max = 1) float bad) {}

  record Halves(@Quantized(step = 0.5) int bad) {}

  record Fine(@Quantized(step = 1e-6, min = -1e6, max = 1e6) float bad) {}

  record Limited(@Quantized(step = 0.1, max = 1) Quat bad) {}

  record Lenient(@Tolerance(1) boolean bad) {}

  record Negative(@Tolerance(-1) float bad) {}

  record Outer(@Quantized(step = 1) Body bad) {}

  record Both(@Degrees @Quantized(step = 1) float bad) {}

  record Precise(@Degrees(bits = 40) float bad) {}

  record Lengthless(@MaxLength(0) String bad) {}

  record Sized(@MaxLength(3) int bad) {}

  record Essay(int id, @MaxLength(447) String text) {}

  record Full(@MaxLength(8191) String text, byte extra) {}

  record Described(
      Body body,
      @Degrees @Tolerance(1) float yaw,
      @MaxLength(2) List<Stance> stances,
      @OwnerOnly @Quantized(step = 1, min = 0, max = 100) int ammo) {}

  static Stream<Arguments> refusals() {
    return Stream.of(
        arguments(Boxed.class, STATE, "Use int"),
        arguments(Mapped.class, MESSAGE, "Add @MaxLength"),
        arguments(Mutable.class, STATE, "StringBuilder is not supported"),
        arguments(Bytes.class, STATE, "Use a List"),
        arguments(Generic.class, STATE, "Object is not supported"),
        arguments(Wild.class, STATE, "Name it"),
        arguments(Unbounded.class, MESSAGE, "Add @MaxLength"),
        arguments(Names.class, MESSAGE, "each = 32"),
        arguments(Hollow.class, MESSAGE, "Use a count"),
        arguments(Choiceless.class, STATE, "no constants"),
        arguments(Tree.class, MESSAGE, "contains itself"),
        arguments(Jump.class, STATE, "@Press is for inputs, not states"),
        arguments(Jumps.class, INPUT, "cannot be in a list"),
        arguments(Throttle.class, INPUT, "@Press is for a boolean"),
        arguments(Stick.class, STATE, "@Axis is for inputs"),
        arguments(Hidden.class, STATE, "Remove @OwnerOnly"),
        arguments(Hidden.class, INPUT, "is for states"),
        arguments(Twice.class, STATE, "Twice.body.position has @Position too"),
        arguments(Adrift.class, STATE, "with @Position"),
        arguments(Stepless.class, STATE, "step above 0"),
        arguments(Backwards.class, STATE, "min is not below its max"),
        arguments(Halves.class, STATE, "whole step"),
        arguments(Fine.class, STATE, "larger step"),
        arguments(Limited.class, STATE, "no min or max"),
        arguments(Lenient.class, STATE, "not boolean"),
        arguments(Negative.class, STATE, "0 or more"),
        arguments(Outer.class, STATE, "move it to a component"),
        arguments(Both.class, STATE, "Keep one"),
        arguments(Precise.class, STATE, "Use 2 to 24"),
        arguments(Lengthless.class, STATE, "Use 1 to"),
        arguments(Sized.class, STATE, "not int"));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void aRefusalNamesTheRecordTheComponentAndTheFix(Class<?> type, RecordRole role, String fix) {
    assertThatThrownBy(() -> Reflected.schema(type, role))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith(type.getSimpleName() + ".bad: ")
        .hasMessageContaining(fix);
  }

  @Test
  void onlyARecordHasASchema() {
    assertThatThrownBy(() -> Reflected.schema(String.class, STATE))
        .hasMessageStartingWith("String is not a record");
  }

  @Test
  void sizesAreLimitedByRole() {
    assertThatThrownBy(() -> Reflected.schema(Full.class, STATE))
        .hasMessageContainingAll("16385 bytes", "limit of 16384", "is text", "Lower a @MaxLength");
    assertThatThrownBy(() -> Reflected.schema(Essay.class, INPUT))
        .hasMessageContaining("limit of 128");
    assertThat(Reflected.schema(Essay.class, STATE).whole().exact().maxBits())
        .isBetween(7193, 7200);
  }

  @Test
  void theDescriptionHoldsAllThatAffectsTheWire() {
    assertThat(Reflected.schema(Described.class, STATE).description())
        .containsExactly(
            "Described.body: Body",
            "Described.body.position: Vec3 @Position @Quantized(step=0.01)",
            "Described.body.platform: EntityId @RidesOn",
            "Described.yaw: float @Degrees(bits=12)",
            "Described.stances: List<Stance{STAND, CROUCH, PRONE}> @MaxLength(2)",
            "Described.ammo: int @OwnerOnly @Quantized(step=1, min=0, max=100)");
  }
}
