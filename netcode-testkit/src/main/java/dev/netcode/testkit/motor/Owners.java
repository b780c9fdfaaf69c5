package dev.netcode.testkit.motor;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Drive;
import dev.netcode.catalog.Kind;
import dev.netcode.recording.Change;
import dev.netcode.testkit.stage.Mismatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Says which client would predict what. Each entity of the starting world stands for an owner of
 * its own, who also has all that descends from it.
 */
final class Owners {
  // Each costs a run of the whole tick, so in a crowd they take turns.
  private static final int MAX_OTHERS_PER_TICK = 3;

  private Owners() {}

  /**
   * Returns, for some of the owners, the entities that their client predicts. What only the server
   * simulates may read anything.
   */
  static List<Set<Long>> predictedIn(Catalog<?> catalog, Episode.Frame frame) {
    List<Long> others =
        entities(frame.world()).stream()
            .filter(entity -> isPredicted(catalog.kindOf(entity.state())))
            .map(entity -> entity.lineage().origin())
            .filter(origin -> origin != Episode.SUBJECT)
            .distinct()
            .toList();
    List<Set<Long>> families = new ArrayList<>();
    families.add(family(frame.world(), Episode.SUBJECT));
    for (int turn = 0; turn < Math.min(MAX_OTHERS_PER_TICK, others.size()); turn++) {
      int index = Math.floorMod(frame.tick() * MAX_OTHERS_PER_TICK + turn, others.size());
      families.add(family(frame.world(), others.get(index)));
    }
    return families;
  }

  static Set<Long> family(List<Change> world, long origin) {
    return entities(world).stream()
        .filter(entity -> entity.lineage().origin() == origin)
        .map(Change::id)
        .collect(Collectors.toSet());
  }

  static List<Change.Spawned> entities(List<Change> world) {
    return world.stream()
        .filter(Change.Spawned.class::isInstance)
        .map(Change.Spawned.class::cast)
        .toList();
  }

  /** Returns the results of some entities' motors. */
  static List<Change> resultsOf(Set<Long> authors, List<Change> results) {
    return results.stream().filter(result -> authors.contains(Mismatch.authorOf(result))).toList();
  }

  private static boolean isPredicted(Kind<?> kind) {
    return kind.drive() == Drive.INPUT || kind.predictedEverywhere();
  }
}
