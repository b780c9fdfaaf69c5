package dev.netcode.server;

import dev.netcode.bits.MalformedException;
import dev.netcode.input.HeldInput;
import dev.netcode.schema.Schema;
import java.util.ArrayList;
import java.util.List;

/** Gives entities the inputs that server code supplies, and releases their presses after a tick. */
final class BotInputs<I> {
  private final EntityStore entities;
  private final Class<I> type;
  private final HeldInput<I> held;
  private final List<ServerBody<?>> driven = new ArrayList<>();

  BotInputs(EntityStore entities, Schema<I> schema) {
    this.entities = entities;
    type = schema.type();
    held = new HeldInput<>(schema);
  }

  void drive(ServerBody<?> body, Object input) {
    entities.guard.checkThread();
    ControlAssignments.requireTakesInput(body.kind());
    if (!type.isInstance(input)) {
      throw new IllegalArgumentException(
          input + " is not this game's input. Give a " + type.getSimpleName() + ".");
    }
    if (body.controller != null) {
      throw new IllegalStateException(
          String.format(
              "%s is controlled by %s. Call release(entity) or control(null) on that player first.",
              body, body.controller));
    }
    I rounded = held.rounded(type.cast(input));
    if (!body.isRemoved() && !rounded.equals(body.input())) {
      entities.setInput(body, rounded);
      driven.add(body);
    }
  }

  void releasePresses() {
    for (int index = 0; index < driven.size(); index++) {
      ServerBody<?> body = driven.get(index);
      if (!body.isRemoved() && body.controller == null && body.input() != null) {
        try {
          entities.setInput(body, held.withoutPresses(type.cast(body.input())));
        } catch (MalformedException refusedByItsConstructor) {
          entities.setInput(body, null);
        }
      }
    }
    driven.clear();
  }
}
