package dev.netcode.replication;

import dev.netcode.acks.DeliveryListener;
import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bridge.PlayerInspection;
import dev.netcode.bridge.ReplicationProbe;
import dev.netcode.bridge.WorldPoint;
import dev.netcode.bulk.BulkChannel;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.game.Entity;
import dev.netcode.history.SampleRing;
import dev.netcode.input.ViewClaim;
import dev.netcode.schema.MutablePoint;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The server's end of replication to one connection: entities, events and codebooks. */
public final class ConnectionReplicator implements DeliveryListener, PlayerInspection {
  // Events are ranked by distance, and a player's own come before the nearest.
  private static final float OWN_EVENT_RANK = -1;

  private final Replicator replicator;
  private final Viewpoint viewpoint;
  private final Relevancy relevancy;
  private final SnapshotDeliveryLog log;
  private final ReplicaTable table;
  private final BaselineSharing sharing = new BaselineSharing();
  private final @Nullable PredictionSet predictionSet;
  // The entities that events and messages have named since the last snapshot.
  private final Set<Long> named = new HashSet<>();
  private final EventOutbox events;
  private CodebookSet codebooks;
  private @Nullable CodebookSet offered;
  private int codebookSetsDelivered;

  private boolean firstViewHeld;

  /** Without chains, only acknowledged snapshots serve as baselines. */
  public ConnectionReplicator(Replicator replicator, Viewpoint viewpoint, boolean chains) {
    this.replicator = replicator;
    this.viewpoint = viewpoint;
    Catalog<?> catalog = replicator.catalog;

    log =
        new SnapshotDeliveryLog(
            new BaselinePolicy(chains, (double) catalog.tickRate() / catalog.ticksPerSnapshot()));
    table = new ReplicaTable(log);
    relevancy = new Relevancy(replicator, viewpoint, table);
    predictionSet = replicator.predictsByDistance ? new PredictionSet(replicator, table) : null;
    codebooks = new CodebookSet(replicator.wireLayoutCount());
    events = new EventOutbox(catalog.tickRate(), replicator.hasInteractions, table::contains);
    replicator.viewers.put(viewpoint.number, this);
  }

  /**
   * Works out what is in view, and what of it is predicted. Call it for every snapshot, even one
   * that is not sent.
   *
   * @param usualBudgetBytes what one snapshot may take in the long run
   */
  public void look(int usualBudgetBytes, double roundTripSnapshots) {
    relevancy.update();
    if (predictionSet != null) {
      predictionSet.update(usualBudgetBytes, roundTripSnapshots);
    }
    if (!named.isEmpty()) {
      named.forEach(table::expedite);
      named.clear();
    }
    events.advance(replicator.tick());
    if (!firstViewHeld) {
      firstViewHeld =
          table.holdsFirstView() && log.newestAcknowledged() != SnapshotDeliveryLog.NEVER;
    }
  }

  /** Queues an event if this client can see its entity at this very moment. */
  void offer(WorldEvent event, ReplicatedEntity<?> source, MutablePoint position) {
    if (source.predictor == viewpoint) {
      events.add(event, true, OWN_EVENT_RANK);
      name(event.entity());
      return;
    }
    // Before the first snapshot the join hooks may still be setting up what the filter reads.
    if (viewpoint.filter != null && !table.hasFirstView()) {
      return;
    }
    float distanceSquared = source.positioned ? viewpoint.liveDistanceSquared(position) : 0;
    boolean inRange =
        distanceSquared <= replicator.enterRadiusSquared
            || (distanceSquared <= replicator.leaveRadiusSquared && table.contains(event.entity()));
    if (inRange && viewpoint.allows(source)) {
      boolean predicted =
          replicator.isPredictedByAll(source.kind())
              || (predictionSet != null && table.findNearby(event.entity()) != null);
      events.add(event, predicted, distanceSquared);
      name(event.entity());
    }
  }

  /**
   * Notes that an event or a message names an entity, so that the entity is sent no later than it.
   */
  public void name(long id) {
    if (table.contains(id)) {
      table.expedite(id);
    } else {
      named.add(id);
      searchAgain();
    }
  }

  void searchAgain() {
    viewpoint.stale = true;
  }

  @Override
  public boolean mustSee(Entity<?> entity) {
    return viewpoint.sees((ReplicatedEntity<?>) entity, replicator.enterRadiusSquared);
  }

  @Override
  public boolean maySee(Entity<?> entity) {
    return viewpoint.sees((ReplicatedEntity<?>) entity, replicator.leaveRadiusSquared);
  }

  /** Says whether the client has acknowledged all that was in view when it joined. */
  public boolean holdsFirstView() {
    return firstViewHeld;
  }

  @Override
  public void watch(ReplicationProbe probe) {
    viewpoint.probe = probe;
  }

  @Override
  public List<WorldPoint> viewpoints() {
    return viewpoint.centres();
  }

  @Override
  public float radius() {
    return replicator.radius;
  }

  @Override
  public boolean isAcknowledged(long tick) {
    long age = log.snapshot() - tick / replicator.catalog.ticksPerSnapshot();
    return age >= 0 && (SnapshotSet.aged(1, age) & log.acknowledged()) != 0;
  }

  @Override
  public boolean wasAcknowledgedBefore(long tick, long inputTick) {
    long snapshot = tick / replicator.catalog.ticksPerSnapshot();
    return log.snapshot() - snapshot >= SampleRing.SPAN
        || log.wasAcknowledgedBefore(snapshot, inputTick);
  }

  @Override
  public boolean hasFilter() {
    return viewpoint.filter != null;
  }

  @Override
  public boolean isPredictedByAll(Class<?> kind) {
    return replicator.isPredictedByAll(replicator.catalog.kind(kind));
  }

  @Override
  public boolean isNearby(long id) {
    return predictionSet != null && table.findNearby(id) != null;
  }

  @Override
  public long nearbyChangedAt(long id) {
    long[] latest = {Long.MIN_VALUE};
    table.forEachSent(
        (replica, sentMask) -> {
          if (replica.history.wireLayout.isNearby() && replica.entity().id().value() == id) {
            long changedAt =
                replica.goneTick() == Long.MAX_VALUE
                    ? replica.firstSentAt() * replicator.catalog.ticksPerSnapshot()
                    : replica.goneTick();
            latest[0] = Math.max(latest[0], changedAt);
          }
        });
    return latest[0];
  }

  public BulkChannel bulk() {
    return table.bulk;
  }

  public EventOutbox events() {
    return events;
  }

  @Override
  public boolean isRationed() {
    return table.isRationed();
  }

  /** Returns how old this client's baselines usually are, as a number for sorting. */
  public int baselineStaleness() {
    return sharing.usualStaleness();
  }

  public void planEntities(int budgetBytes, double roundTripSnapshots) {
    log.advance(replicator.snapshot);
    table.advance(replicator.snapshot);
    long usable = log.candidates(roundTripSnapshots);
    int defaultAges = sharing.choose(table, usable, codebooks, replicator.snapshot);
    replicator.writer.plan(
        table, viewpoint, usable, defaultAges, codebooks, budgetBytes * Byte.SIZE);
    if (viewpoint.probe != null) {
      viewpoint.probe.planned(replicator.tick(), events.dueBytes() > 0, events.settledBeforeTick());
    }
  }

  /** Ends a datagram with planned entities, and says whether it is the snapshot's last. */
  public boolean writeEntities(BitWriter out, long sequence, int maxDatagramBytes) {
    long firstHandle = replicator.writer.nextPartHandle();
    boolean last =
        replicator.writer.writePart(
            table, out, codebookSetsDelivered, maxDatagramBytes * Byte.SIZE);
    log.sentPart(sequence, firstHandle, replicator.writer.baselinesUsed());
    return last;
  }

  public void readRepairRequest(BitReader in) {
    if (in.readFlag()) {
      log.repair(in.read(SnapshotDeliveryLog.REPAIR_BITS));
    }
  }

  /** Returns codebooks to send reliably, or null if there are none or some are on their way. */
  public byte @Nullable [] offerCodebooks() {
    if (offered != null || codebooks.number == replicator.encoder.latest.number) {
      return null;
    }
    offered = replicator.encoder.latest;
    return offered.changesSince(codebooks);
  }

  public boolean awaitsCodebooks() {
    return offered != null;
  }

  /** Starts to use the codebooks last offered. */
  public void codebooksDelivered() {
    codebooks = Objects.requireNonNull(offered);
    offered = null;
    codebookSetsDelivered++;
  }

  /** Notes that the acknowledgements so far came no later than the input for a tick. */
  public void dateAcknowledgements(long inputTick) {
    log.dateAcknowledgements(inputTick);
  }

  /**
   * Returns the entities of a kind as this client drew them in a recent frame.
   *
   * @param inputTick a tick whose input, and all later ones, left the client after that frame
   */
  public <S> List<Entity<S>> rewind(EntityKind<S> kind, ViewClaim viewClaim, long inputTick) {

    HeldSamples held =
        new HeldSamples(replicator, log, viewClaim.viewTick, viewClaim.heldSnapshot, inputTick);
    List<Entity<S>> seen =
        new LagCompensator(replicator, table, held, viewClaim.viewTick, viewClaim.predictedTick)
            .entities(kind);
    if (viewpoint.probe != null) {
      viewpoint.probe.rewound(kind.schema().type(), viewClaim.viewTick, inputTick, seen);
    }
    return seen;
  }

  public long droppedEvents() {
    return events.dropped();
  }

  @Override
  public void delivered(long sequence) {
    log.delivered(sequence);
    table.bulk.delivered(sequence);
    events.delivered(sequence);
  }

  @Override
  public void lost(long sequence) {
    log.lost(sequence);
    table.bulk.lost(sequence);
    events.lost(sequence);
  }
}
