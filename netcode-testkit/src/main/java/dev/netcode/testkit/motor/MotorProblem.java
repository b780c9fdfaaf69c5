package dev.netcode.testkit.motor;

import dev.netcode.field.EntityId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a motor check found. Its text says all of it, with the fix.
 *
 * @param cause the likely cause
 * @param evidence what points to the cause, such as the call that reads a clock
 * @param tick the first tick that shows it, or 0 if only the motor's code does
 * @param worldMotor the world motor at fault, such as {@code World motor 2 (Physics)}, or empty if
 *     it is the entity's own motor
 * @param entity the entity whose result is wrong. If a world motor threw or only its code is
 *     suspect, it is the first entity.
 * @param field a path in its state; or {@code (event)}, {@code (spawn)}, {@code (removal)} or
 *     {@code (teleport)}, with a record and a path if only that differs; or empty if none differs
 * @param first the field's value at first, or null if no two values were compared
 * @param second its value the next time, or null likewise
 * @param state the entity's state before the tick
 * @param input the entity's input
 * @param seed the check's seed
 * @param thrown what the motor threw, or null
 */
public record MotorProblem(
    Cause cause,
    String evidence,
    long tick,
    String worldMotor,
    EntityId entity,
    String field,
    @Nullable Object first,
    @Nullable Object second,
    Object state,
    Object input,
    long seed,
    @Nullable Throwable thrown) {

  /** Why a motor cannot be predicted. */
  public enum Cause {
    /** A field of the motor carries something from one call to the next. */
    INSTANCE_STATE(
        "The motor remembers something between calls, which a rewind does not undo.",
        "Move that field into the state record."),
    /** Something that all motors share changes. This is also the guess when nothing else fits. */
    STATIC_STATE(
        "The motor reads something shared that changes: a static field, or else a clock or"
            + " randomness in a library that it calls.",
        "Move it into a state record, and read it through the Step."),
    /** A list inside a state was changed in place. */
    MUTATED_STATE(
        "The motor changes a list inside an earlier state, which rewrites history.",
        "Build a new list, and store it with List.copyOf."),
    /** A state's constructor changes values that it has already accepted once. */
    UNSTABLE_RECORD(
        "The record's constructor changes its own output, so a client gets another state.",
        "Do that work in the motor, not in the constructor."),
    /** The motor reads the time. */
    WALL_CLOCK(
        "The motor reads a clock, which differs on every machine and in every replay.",
        "Count time with step.tick() and step.dt()."),
    /** The motor draws random numbers that a replay cannot repeat. */
    RANDOMNESS(
        "The motor draws random numbers of its own.",
        "Use step.random(), or in a world motor a member's random()."),
    /** The motor returns or spawns NaN, infinity, null, or a list or string that is too long. */
    INVALID_STATE(
        "The motor made a state that cannot be sent, so the entity would stand still.",
        "Guard divisions and roots, and bound inputs with @Axis or @Quantized(min, max)."),
    /** The motor throws. */
    THROWS(
        "The motor throws on an input that any client may send.",
        "Fix what the exception names. If the input is at fault, handle it, or rule it out with @Axis or @Quantized(min, max)."),
    /** A result depends on an {@code @OwnerOnly} field of an entity that has another owner. */
    HIDDEN_FIELD(
        "The motor reads another owner's @OwnerOnly field, which is zero on a client.",
        "Remove @OwnerOnly from that field, or apply its effect in the server's onTick."),
    /** A result depends on the number in the id of something that a motor spawned. */
    PROVISIONAL_ID(
        "The motor uses the number in a spawn's id, which differs on a client until it is confirmed.",
        "Only store and compare an EntityId. For variety, use step.random() or a field."
            + " shuffled() goes by ids too, so list what motors spawn with entities()."),
    /** The motor calls a function of {@link Math} whose last bits differ between machines. */
    INEXACT_MATH(
        "The motor calls a function of Math whose result may differ between machines.",
        "Call the function of the same name in StrictMath."),
    /** What a world motor keeps between ticks does not follow changes that others make. */
    STALE_ENGINE(
        "The world motor keeps an engine or a cache that does not follow a rewind or server code.",
        "Before each step, take up all that world.changed() lists: drop what is removed, copy the"
            + " whole state of the rest, wake it, and look at isPredicted() again."),
    /** An exact world motor keeps something that affects its results and is in no state. */
    ENGINE_MEMORY(
        "The world motor remembers something that no state holds, so no rewind can restore it.",
        "Move it into a state record. If it is an engine's memory of contacts, return false from"
            + " isExact(), and give the fields that the engine writes a @Tolerance."),
    /** An inexact world motor drifts in a field that has no tolerance. */
    MISSING_TOLERANCE(
        "The world motor is not exact, and drifts in a field that must agree bit for bit.",
        "Give that field a @Tolerance."),
    /** An inexact world motor drifts by more than a field's tolerance within one tick. */
    BEYOND_TOLERANCE(
        "The world motor is not exact, and differs by more than the tolerance within one tick.",
        "If the difference is too small to see, raise the field's @Tolerance. If not, the motor"
            + " remembers something that belongs in a state record."),
    /** A world motor fails when entities are missing or are not predicted, as on a client. */
    PARTIAL_WORLD(
        "The world motor fails on a client, which lacks some entities and does not predict others.",
        "Expect any list to be empty and find() to return null, and look at isPredicted()."),
    /** A result depends on entities beyond the {@link MotorCheck#interestRadius}. */
    OUT_OF_VIEW(
        "The motor depends on entities that are too far away for a client to have them.",
        "Move a rule about the whole world, such as a count of entities, to the server's onTick.");

    private final String explanation;
    private final String fix;

    Cause(String explanation, String fix) {
      this.explanation = explanation;
      this.fix = fix;
    }
  }

  @Override
  public String toString() {
    List<String> lines = new ArrayList<>();
    String subject = state.getClass().getSimpleName() + " " + entity.value();
    String place = worldMotor.isEmpty() ? field : field + " of " + subject;
    lines.add(
        "%s fails its check%s%s (seed %d)."
            .formatted(
                worldMotor.isEmpty() ? "The motor of " + subject : worldMotor,
                tick == 0 ? "" : " at tick " + tick,
                field.isEmpty() ? "" : ", in " + place,
                seed));
    if (first != null) {
      lines.add("first:    " + first);
      lines.add("then:     " + second);
    }
    lines.add("state:    " + state);
    lines.add("input:    " + input);
    lines.add("evidence: " + evidence);
    lines.add("likely:   " + cause.explanation);
    lines.add("fix:      " + cause.fix);
    return String.join("\n  ", lines);
  }
}
