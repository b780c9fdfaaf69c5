package dev.netcode.recording;

import dev.netcode.catalog.EntityKind;
import dev.netcode.game.Entity;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.SpawnOrigin;
import java.util.ArrayList;
import java.util.List;

/** One thing that happened to a world. Immutable, so another thread may encode it later. */
public sealed interface WorldChange {
  /** Returns the entity that it happened to, or 0. */
  long id();

  /** A new entity. The parent is the entity whose motor spawned it, or 0. */
  record Spawned(long id, long parent, SpawnOrigin spawnOrigin, Object state, int teleports)
      implements WorldChange {
    public static Spawned of(Body<?> body, long parent) {
      return new Spawned(
          body.id().value(), parent, body.spawnOrigin(), body.state(), body.teleports());
    }
  }

  /** A new state. The entity teleported if its count of teleports differs from the one before. */
  record Moved(long id, Object state, int teleports) implements WorldChange {
    public static Moved of(Body<?> body) {
      return new Moved(body.id().value(), body.state(), body.teleports());
    }
  }

  /** The input that the entity's motor gets from now on. */
  record Driven(long id, Object input) implements WorldChange {}

  /** The player who controls the entity from now on, or 0. */
  record Controlled(long id, long player) implements WorldChange {}

  record Removed(long id) implements WorldChange {}

  /** An event, as the game's catalog encodes it. */
  @SuppressWarnings("ArrayRecordComponent") // Nothing changes the bytes or compares the record.
  record Emitted(long id, byte[] encoded) implements WorldChange {}

  /**
   * A few of the entities of a kind, as this entity's player saw them when a motor asked. A longer
   * list takes several of these in a row, so that the size of any one change stays bounded.
   */
  record Saw(long id, EntityKind<?> kind, List<? extends Entity<?>> entities)
      implements WorldChange {
    static final int MAX_ENTITIES = 4;

    /** Returns the changes that hold a whole list. An empty list takes one. */
    public static List<Saw> split(long id, EntityKind<?> kind, List<? extends Entity<?>> all) {
      List<Saw> parts = new ArrayList<>();
      for (int start = 0; start == 0 || start < all.size(); start += MAX_ENTITIES) {
        parts.add(
            new Saw(id, kind, all.subList(start, Math.min(all.size(), start + MAX_ENTITIES))));
      }
      return parts;
    }
  }

  /** The boundaries of the motors' work. Every tick has one BEGIN and one END. */
  enum Motors implements WorldChange {
    BEGIN,
    /** The next world motor begins. */
    WORLD,
    END;

    @Override
    public long id() {
      return 0;
    }
  }
}
