package dev.netcode.replication;

import static dev.netcode.history.ImmutableLists.toImmutableList;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.catalog.WireLayout;
import dev.netcode.math.Vec3;
import dev.netcode.schema.MutablePoint;
import dev.netcode.simulation.Body;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses the entities that one client predicts by distance. Each gets a second replica, with its
 * exact state, which is sent in every snapshot in which it changes. So the set always arrives as of
 * one tick, and it is the choice made here that has to fit the budget.
 *
 * <p>It chooses only among the entities in the client's view, and measures only from those, so it
 * reveals nothing hidden.
 */
final class PredictionSet {
  static final int CAPACITY = 1024;

  // A member stays until it is this much farther off, because joining again costs its whole state.
  private static final float HYSTERESIS = 1.25f;
  // Beyond the round trip, a client is ahead by its input margin and by the age of its snapshot.
  private static final double EXTRA_LEAD_SECONDS = 0.1;
  // Shares of a snapshot's budget. The gap between the first two keeps the set from flickering.
  private static final double SHARE_TO_STAY = 0.5;
  private static final double SHARE_TO_JOIN = 0.38;
  private static final double SHARE_OF_INTRODUCTIONS = 0.25;
  private static final double LINGER_SECONDS = 0.3;
  private static final int IDENTITY_BITS = 100;
  // An entity that has not changed for this many snapshots is no longer sent.
  private static final int RESTING_SNAPSHOTS = 8;

  private final Replicator replicator;
  private final MutablePoint position = new MutablePoint();
  private final MutablePoint other = new MutablePoint();
  private final ReplicaTable table;
  private final List<EntityKind<?>> kinds;
  private final Map<ReplicatedEntity<?>, Candidate> candidates = new HashMap<>();
  private final List<Candidate> ranking = new ArrayList<>();
  private final List<Candidate> members = new ArrayList<>();

  PredictionSet(Replicator replicator, ReplicaTable table) {
    this.replicator = replicator;
    this.table = table;
    kinds =
        replicator.catalog.kinds().stream()
            .filter(kind -> kind.predictionRange() != null)
            .collect(toImmutableList());
  }

  /** Brings the table's replicas for prediction by distance up to date, after its others. */
  void update(int budgetBytes, double roundTripSnapshots) {
    Catalog<?> catalog = replicator.catalog;
    float leadSnapshots =
        (float)
            (roundTripSnapshots
                + EXTRA_LEAD_SECONDS * catalog.tickRate() / catalog.ticksPerSnapshot());
    for (int index = 0; index < table.size(); index++) {
      SnapshotHistory history = table.history(index);
      if (history != null
          && history.wireLayout.isPredicted()
          && !history.wireLayout.isNearby()
          && history.entity.positioned) {
        addApproaching(history.entity, leadSnapshots);
      }
    }
    ranking.sort(Candidate.NEAREST_FIRST);
    addTouching();
    addLingering();
    admit(budgetBytes * Byte.SIZE);
    table.retainNearby(candidates::containsKey, replicator.tick());
    members.clear();
    for (Candidate candidate : ranking) {
      if (candidates.containsKey(candidate.entity)) {
        members.add(candidate);
      }
    }
    candidates.clear();
    ranking.clear();
  }

  /**
   * Adds those that will have come within range of an entity by the time that the client predicts.
   */
  private void addApproaching(ReplicatedEntity<?> centre, float leadSnapshots) {

    Vec3 travel = stepOf(centre).times(leadSnapshots);
    for (EntityKind<?> kind : kinds) {
      EntityKind.PredictionRange range = replicator.predictionRange(kind);
      if (range == null) {
        continue;
      }
      float reach =
          HYSTERESIS * range.distance()
              + travel.length()
              + replicator.longestSteps[kind.index()] * leadSnapshots;
      for (Body<?> body :
          replicator.world.near(
              kind, centre.x, centre.y, centre.z, Float.isNaN(reach) ? 0 : reach)) {
        ReplicatedEntity<?> entity = (ReplicatedEntity<?>) body;
        Vec3 offset = other.set(entity.x, entity.y, entity.z).minus(centre.x, centre.y, centre.z);
        float distance = closestApproach(offset, stepOf(entity).times(leadSnapshots).minus(travel));
        consider(entity, distance / range.distance(), -1);
      }
    }
  }

  /** Adds the rest of each pile, as near as the member through which it is reached. */
  private void addTouching() {
    int direct = ranking.size();
    for (int next = 0; next < ranking.size() && ranking.size() < CAPACITY; next++) {
      Candidate member = ranking.get(next);
      for (EntityKind<?> kind : kinds) {
        EntityKind.PredictionRange range = replicator.predictionRange(kind);
        if (range != null && range.touching() > 0) {
          member.entity.position(position);
          for (Body<?> body :
              replicator.world.near(
                  kind, position.x(), position.y(), position.z(), HYSTERESIS * range.touching())) {
            consider(
                (ReplicatedEntity<?>) body,
                (float) body.position(other).distance(position) / range.touching(),
                member.rank);
          }
        }
      }
    }
    if (ranking.size() > direct) {
      ranking.sort(Candidate.NEAREST_FIRST);
    }
  }

  /**
   * Keeps members for a moment after they were last in range, since the look-ahead swings with each
   * turn.
   */
  private void addLingering() {
    double lingerTicks = LINGER_SECONDS * replicator.catalog.tickRate();
    for (Candidate last : members) {
      ReplicatedEntity<?> entity = last.entity;
      if ((double) (replicator.tick() - last.inRangeTick) <= lingerTicks
          && !candidates.containsKey(entity)
          && replicator.predictionRange(entity.kind()) != null
          && isEligible(entity)) {
        Candidate lingering = new Candidate(entity, true, last.inRangeTick);
        candidates.put(entity, lingering);
        ranking.add(lingering);
      }
    }
  }

  /**
   * Says whether an entity is in view, and not predicted for another reason. One that server code
   * keeps moving is left out, because its prediction would stand still and jump at each snapshot.
   */
  private boolean isEligible(ReplicatedEntity<?> entity) {
    ReplicaTable.Replica replica = table.find(entity.id().value());
    return replica != null
        && !replica.history.wireLayout.isPredicted()
        && entity.movedByServerBefore < replicator.tick() - replicator.catalog.tickRate() / 2;
  }

  /**
   * Makes an entity a candidate if it is in range and in view.
   *
   * @param share its distance, as a share of the range
   * @param inheritedRank the rank of the candidate that it touches, or -1 to rank it by that share
   */
  private void consider(ReplicatedEntity<?> entity, float share, float inheritedRank) {
    if (!(share <= HYSTERESIS)) {
      return;
    }
    long id = entity.id().value();
    boolean member = table.findNearby(id) != null;
    float favoured = member ? share / HYSTERESIS : share;
    if (favoured > 1 || !isEligible(entity)) {
      return;
    }
    Candidate candidate = candidates.get(entity);
    if (candidate == null) {
      candidate = new Candidate(entity, member, replicator.tick());
      candidates.put(entity, candidate);
      ranking.add(candidate);
    }
    candidate.rank = Math.min(candidate.rank, inheritedRank >= 0 ? inheritedRank : favoured);
  }

  /** Takes candidates, nearest first, for as long as the updates of those that move will fit. */
  private void admit(int budgetBits) {
    double updateBits = 0;
    double introductionBits = 0;
    for (int rank = 0; rank < ranking.size(); rank++) {
      Candidate candidate = ranking.get(rank);
      ReplicatedEntity<?> entity = candidate.entity;
      WireLayout<?> wireLayout = replicator.nearbyLayout(entity.kind());
      boolean moving = replicator.snapshot - entity.steppedAt < RESTING_SNAPSHOTS;
      updateBits += moving ? replicator.encoder.usualBits(wireLayout) : 0;
      boolean fits =
          rank < CAPACITY
              && updateBits <= (candidate.member ? SHARE_TO_STAY : SHARE_TO_JOIN) * budgetBits;
      if (fits && !candidate.member) {
        fits =
            introductionBits <= SHARE_OF_INTRODUCTIONS * budgetBits
                && table.size() < ReplicaTable.CAPACITY;
        introductionBits += wireLayout.layout().maxBits() + IDENTITY_BITS;
        if (fits) {
          table.add(replicator.nearbyHistory(entity));
          // The client needs the other replica as soon as this one ends.
          table.expedite(entity.id().value());
        }
      }
      if (!fits) {
        candidates.remove(entity);
      }
    }
  }

  private Vec3 stepOf(ReplicatedEntity<?> entity) {
    return entity.steppedAt == replicator.snapshot ? entity.step : Vec3.ZERO;
  }

  /** Returns the least length of an offset while it changes by a given amount. */
  private static float closestApproach(Vec3 offset, Vec3 change) {
    float changeSquared = change.dot(change);
    float share =
        changeSquared > 0 ? Math.max(0, Math.min(1, -offset.dot(change) / changeSquared)) : 0;
    return offset.plus(change.times(share)).length();
  }

  private static final class Candidate {
    static final Comparator<Candidate> NEAREST_FIRST =
        (one, other) -> Float.compare(one.rank, other.rank);

    final ReplicatedEntity<?> entity;
    final boolean member;
    final long inRangeTick;
    float rank = Float.MAX_VALUE;

    Candidate(ReplicatedEntity<?> entity, boolean member, long inRangeTick) {
      this.inRangeTick = inRangeTick;
      this.entity = entity;
      this.member = member;
    }
  }
}
