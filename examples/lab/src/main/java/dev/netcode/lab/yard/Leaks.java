package dev.netcode.lab.yard;

import dev.netcode.bridge.Internals;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What has left is unreachable. It walks the library's objects from the server, from each client,
 * and from the players that a game may have kept.
 */
final class Leaks extends Feature {
  // The longest that anything is rightly kept is the 62 snapshots that a rewind may go back.
  private static final int KEPT_SNAPSHOTS = 70;
  private static final ClassValue<List<Field>> REFERENCES =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return referencesOf(type);
        }
      };

  private final List<Gone> gone = new ArrayList<>();
  private final Set<ServerEntity<Runner>> runners = new LinkedHashSet<>();
  private @Nullable Match<Move> match;

  Leaks(Referee referee) {
    super(referee);
  }

  @Override
  public void serverStarting(Match<Move> starting, GameServerBuilder<Move> server) {
    match = starting;
    server
        .onLeave(
            (player, why) -> {
              note(player, true);
              note(Internals.ofPlayer(player), false);
            })
        .onTick(this::noteRemovals);
  }

  @Override
  public void clientJoining(MatchClient<Move> client, GameClientBuilder<Move> builder) {
    builder
        .onDisappear(Runner.class, (view, why) -> note(view, true))
        .onDisappear(Rocket.class, (view, why) -> note(view, true))
        .onDisappear(Crate.class, (view, why) -> note(view, true));
  }

  @Override
  public void drained(Match<Move> drained) {
    long oldTick =
        drained.world().tick() - (long) KEPT_SNAPSHOTS * drained.game().ticksPerSnapshot();
    List<Object> endpoints = new ArrayList<>(List.of(drained.server()));
    drained.clients().stream()
        .map(MatchClient::game)
        .filter(game -> game.disconnect() == null)
        .forEach(endpoints::add);
    // A connection whose client has crashed keeps what it owes despawns for, until it times out.
    Set<Long> listening = new HashSet<>();
    drained.clients().stream()
        .map(MatchClient::game)
        .filter(game -> game.disconnect() == null)
        .forEach(game -> listening.add(game.playerId()));
    List<Object> unheard = new ArrayList<>();
    drained.world().players().stream()
        .filter(player -> !listening.contains(player.id()))
        .forEach(player -> unheard.add(Internals.ofPlayer(player)));
    IdentityHashMap<Object, Object> fromEndpoints = walk(endpoints, unheard);
    IdentityHashMap<Object, Object> fromKept =
        walk(gone.stream().map(Gone::left).filter(Player.class::isInstance).toList(), List.of());
    for (Gone each : gone) {
      if (each.tick() < oldTick) {
        check(each, fromEndpoints);
        if (!each.mayBeKept()) {
          check(each, fromKept);
        }
      }
    }
  }

  private void noteRemovals(ServerWorld world) {
    runners.addAll(world.entities(Runner.class));
    runners.stream().filter(ServerEntity::isRemoved).forEach(runner -> note(runner, true));
    runners.removeIf(ServerEntity::isRemoved);
  }

  private void note(Object left, boolean mayBeKept) {
    gone.add(new Gone(left, Objects.requireNonNull(match).world().tick(), mayBeKept));
  }

  private void check(Gone each, IdentityHashMap<Object, Object> holders) {
    if (holders.containsKey(each.left())) {
      List<String> path = new ArrayList<>();
      for (Object link = each.left(); link != null; link = holders.get(link)) {
        path.add(0, link.getClass().getSimpleName());
      }
      referee.foul(
          "What left at tick %d is still held: %s.", each.tick(), String.join(" > ", path));
    }
  }

  /** Returns each object that the roots reach, with the one that holds it. A root has null. */
  private static IdentityHashMap<Object, Object> walk(List<Object> roots, List<Object> skipped) {
    IdentityHashMap<Object, Object> holders = new IdentityHashMap<>();
    roots.forEach(root -> holders.put(root, null));
    skipped.forEach(object -> holders.put(object, null));
    ArrayDeque<Object> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      Object holder = pending.remove();
      for (Object held : heldBy(holder)) {
        if (held != null && !holders.containsKey(held)) {
          holders.put(held, holder);
          pending.add(held);
        }
      }
    }
    return holders;
  }

  private static List<@Nullable Object> heldBy(Object holder) {
    List<@Nullable Object> held = new ArrayList<>();
    if (holder instanceof Object[] array) {
      Collections.addAll(held, array);
    } else if (holder instanceof Collection<?> collection) {
      held.addAll(collection);
    } else if (holder instanceof Map<?, ?> map) {
      held.addAll(map.keySet());
      held.addAll(map.values());
    }
    try {
      for (Field field : REFERENCES.get(holder.getClass())) {
        held.add(field.get(holder));
      }
    } catch (IllegalAccessException closed) {
      throw new IllegalStateException("The library must be on the class path.", closed);
    }
    return held;
  }

  /** The game's and the testkit's own objects remember everything, so the walk stops at them. */
  private static List<Field> referencesOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> level = type;
        level != null && level.getName().matches("dev\\.netcode\\.(?!lab\\.|testkit\\.).*");
        level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (!field.getType().isPrimitive() && !Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          fields.add(field);
        }
      }
    }
    return fields;
  }

  private record Gone(Object left, long tick, boolean mayBeKept) {}
}
