package dev.netcode.server;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.ControlMode;
import dev.netcode.catalog.EntityKind;
import dev.netcode.input.HeldInput;
import dev.netcode.schema.MutablePoint;
import dev.netcode.schema.Schema;
import dev.netcode.simulation.Simulator;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds a kind that other clients predict, but whose movement depends on an {@code @OwnerOnly}
 * field. Other clients would predict it from zero and draw it in the wrong place, so they are told
 * to draw it delayed instead.
 *
 * <p>It runs a few entities' motors ahead twice, with their secrets and without, and compares where
 * they end up. Presses are left out, because other clients never get those.
 */
final class OwnerOnlyCheck {
  private static final Logger LOG = LoggerFactory.getLogger(GameServer.class);
  private static final int ENTITIES_PER_SNAPSHOT = 4;
  // A hidden force takes two ticks to reach the position through a velocity.
  private static final int TICKS_AHEAD = 3;

  private final EntityStore entities;
  private final Simulator<ServerBody<?>> simulator;
  private final List<EntityKind<?>> uncheckedKinds = new ArrayList<>();
  private final UnaryOperator<Object> withoutPresses;
  private long turn;

  OwnerOnlyCheck(EntityStore entities, Simulator<ServerBody<?>> simulator) {
    this.entities = entities;
    this.simulator = simulator;
    withoutPresses = withoutPresses(entities.catalog.input());
    for (EntityKind<?> kind : entities.catalog.kinds()) {
      if ((kind.predictedEverywhere() || kind.predictionRange() != null)
          && kind.controlMode() != ControlMode.SERVER
          && kind.schema().whole().shared().size() < kind.schema().whole().exact().size()) {
        uncheckedKinds.add(kind);
      }
    }
  }

  void run() {
    for (int index = uncheckedKinds.size() - 1; index >= 0; index--) {
      if (dependsOnSecrets(uncheckedKinds.get(index))) {
        uncheckedKinds.remove(index);
      }
    }
    turn += ENTITIES_PER_SNAPSHOT;
  }

  @SuppressWarnings("unchecked") // The world files each body under its own kind.
  private <S> boolean dependsOnSecrets(EntityKind<S> kind) {
    List<ServerBody<S>> bodies = (List<ServerBody<S>>) (List<?>) entities.world.all(kind);
    for (int step = 0; step < Math.min(bodies.size(), ENTITIES_PER_SNAPSHOT); step++) {
      List<String> fields = neededSecrets(bodies.get((int) ((turn + step) % bodies.size())));
      if (!fields.isEmpty()) {
        LOG.warn(
            "{} is predicted {}, but its movement depends on {}, which is @OwnerOnly. Other"
                + " players' clients now draw this kind delayed. To have them predict it, remove"
                + " @OwnerOnly.",
            kind.name(),
            kind.predictedEverywhere() ? "everywhere" : "by distance",
            kind.name() + "." + String.join(" and " + kind.name() + ".", fields));
        entities.replicator.stopPredictingByAll(kind, bodies);
        return true;
      }
    }
    return false;
  }

  /** Returns the hidden fields without which an entity moves differently. */
  private <S> List<String> neededSecrets(ServerBody<S> body) {
    Schema<S> schema = body.kind().schema().whole();
    try {
      long[] lanes = new long[schema.exact().size()];
      schema.shared().pack(body.state(), lanes, 0);
      S hidden = schema.shared().unpack(lanes, 0);
      if (hidden.equals(body.state())) {
        return List.of();
      }
      Object expected = destination(body, body.state());
      if (expected == null || expected.equals(destination(body, hidden))) {
        return List.of();
      }
      List<String> secrets = new ArrayList<>();
      schema
          .differences(body.state(), hidden)
          .forEach(difference -> secrets.add(difference.field()));
      List<String> needed = new ArrayList<>(secrets);
      needed.removeIf(
          field -> expected.equals(destination(body, without(schema, body.state(), field))));
      // If either of two hidden fields is enough, hiding one at a time shows nothing, so all are
      // named.
      return needed.isEmpty() ? secrets : needed;
    } catch (MalformedException refusedByItsConstructor) {
      // Every client reports that as a fault of its own.
      return List.of();
    }
  }

  /** Returns what onlookers would see of a state a few ticks on, or null if the motor fails. */
  private <S> @Nullable Object destination(ServerBody<S> body, S start) {
    Object input = body.input();
    Object held = input == null ? null : withoutPresses.apply(input);
    S state = start;
    for (int ahead = 1; ahead <= TICKS_AHEAD && state != null; ahead++) {
      state = simulator.attempt(body, body.kind(), state, held, entities.tick + ahead);
    }
    Schema<S> schema = body.kind().schema().whole();
    if (state == null) {
      return null;
    }
    if (schema.hasPosition()) {
      MutablePoint position = schema.position(state, new MutablePoint());
      // Adding zero turns a negative zero into the one that equals() takes for it.
      return List.of(position.x() + 0.0, position.y() + 0.0, position.z() + 0.0);
    }
    long[] lanes = new long[schema.shared().size()];
    schema.shared().pack(state, lanes, 0);
    return LongBuffer.wrap(lanes);
  }

  private static <S> S without(Schema<S> schema, S state, String field) {
    long[] lanes = new long[schema.exact().size()];
    schema.exact().pack(state, lanes, 0);
    for (int lane = 0; lane < lanes.length; lane++) {
      String path = schema.exact().lanes().get(lane).path();
      if (path.equals(field) || path.startsWith(field + ".") || path.startsWith(field + "[")) {
        lanes[lane] = 0;
      }
    }
    return schema.exact().unpack(lanes, 0);
  }

  private static <I> UnaryOperator<Object> withoutPresses(Schema<I> schema) {
    HeldInput<I> held = new HeldInput<>(schema);
    return input -> held.withoutPresses(schema.type().cast(input));
  }
}
