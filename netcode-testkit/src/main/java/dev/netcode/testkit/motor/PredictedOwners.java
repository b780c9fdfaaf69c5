package dev.netcode.testkit.motor;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.ControlMode;
import dev.netcode.catalog.EntityKind;
import dev.netcode.recording.WorldChange;
import dev.netcode.testkit.stage.Mismatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Says which client would predict what. Each entity of the starting world stands for an owner of
 * its own, who also has all that descends from it.
 */
final class PredictedOwners {
  // Each costs a run of the whole tick, so in a crowd they take turns.
  private static final int MAX_OTHERS_PER_TICK = 3;

  private PredictedOwners() {}

  /**
   * Returns, for some of the owners, the entities that their client predicts. What only the server
   * simulates may read anything.
   */
  static List<Set<Long>> predictedIn(Catalog<?> catalog, ReferenceRun.Frame frame) {
    List<Long> others =
        entities(frame.world()).stream()
            .filter(entity -> isPredicted(catalog.kindOf(entity.state())))
            .map(entity -> entity.spawnOrigin().origin())
            .filter(origin -> origin != ReferenceRun.SUBJECT)
            .distinct()
            .toList();
    List<Set<Long>> families = new ArrayList<>();
    families.add(family(frame.world(), ReferenceRun.SUBJECT));
    for (int turn = 0; turn < Math.min(MAX_OTHERS_PER_TICK, others.size()); turn++) {
      int index = Math.floorMod(frame.tick() * MAX_OTHERS_PER_TICK + turn, others.size());
      families.add(family(frame.world(), others.get(index)));
    }
    return families;
  }

  static Set<Long> family(List<WorldChange> world, long origin) {
    return entities(world).stream()
        .filter(entity -> entity.spawnOrigin().origin() == origin)
        .map(WorldChange::id)
        .collect(Collectors.toSet());
  }

  static List<WorldChange.Spawned> entities(List<WorldChange> world) {
    return world.stream()
        .filter(WorldChange.Spawned.class::isInstance)
        .map(WorldChange.Spawned.class::cast)
        .toList();
  }

  /** Returns the results of some entities' motors. */
  static List<WorldChange> resultsOf(Set<Long> authors, List<WorldChange> results) {
    return results.stream().filter(result -> authors.contains(Mismatch.authorOf(result))).toList();
  }

  private static boolean isPredicted(EntityKind<?> kind) {
    return kind.controlMode() == ControlMode.INPUT || kind.predictedEverywhere();
  }
}
