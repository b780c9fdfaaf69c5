package dev.netcode.replication;

import dev.netcode.acks.DeliveryListener;
import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Kind;
import dev.netcode.game.Entity;
import dev.netcode.input.Picture;
import dev.netcode.math.Vec3;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The server's end of replication to one connection: entities, events and codebooks. */
public final class Viewer implements DeliveryListener {
  // Events are ranked by distance, and a player's own come before the nearest.
  private static final float OWN_EVENT_RANK = -1;

  private final Replicator world;
  private final Seat seat;
  private final Interest interest;
  private final DeliveryLog log;
  private final ReplicaTable table;
  // The entities that events and messages have named since the last snapshot.
  private final Set<Long> named = new HashSet<>();
  private final EventOutbox events;
  private Edition edition;
  private @Nullable Edition offered;
  private int editionsDelivered;
  // The entries below this handle made up the first view, and some have yet to arrive.
  private long firstViewEnd = -1;
  private boolean firstViewHeld;

  /** Without chains, only acknowledged snapshots serve as baselines. */
  public Viewer(Replicator world, Seat seat, boolean chains) {
    this.world = world;
    this.seat = seat;
    Catalog<?> catalog = world.catalog;

    log =
        new DeliveryLog(
            new ChainPolicy(chains, (double) catalog.tickRate() / catalog.ticksPerSnapshot()));
    table = new ReplicaTable(log);
    interest = new Interest(world, seat, table);
    edition = new Edition(world.formCount());
    events = new EventOutbox(catalog.tickRate(), table::contains);
    world.viewers.put(seat.number, this);
  }

  /** Works out what is in view. Call it for every snapshot, even one that is not sent. */
  public void look() {
    interest.update();
    if (!named.isEmpty()) {
      named.forEach(table::expedite);
      named.clear();
    }
    events.advance(world.tick());
    if (!firstViewHeld) {
      checkFirstView();
    }
  }

  /** Queues an event if this client can see its entity at this very moment. */
  void offer(WorldEvent event, Replica<?> source, Vec3 position) {
    if (source.predictor == seat) {
      events.add(event, true, OWN_EVENT_RANK);
      name(event.entity);
      return;
    }
    // Before the first snapshot the join hooks may still be setting up what the filter reads.
    if (seat.filter != null && firstViewEnd < 0) {
      return;
    }
    float distanceSquared = source.positioned ? seat.liveDistanceSquared(position) : 0;
    boolean inRange =
        distanceSquared <= world.enterRadiusSquared
            || (distanceSquared <= world.leaveRadiusSquared && table.contains(event.entity));
    if (inRange && seat.allows(source)) {
      events.add(event, world.isPredictedByAll(source.kind()), distanceSquared);
      name(event.entity);
    }
  }

  /** Notes that the client is about to be told of an id, and so should get that entity as soon. */
  public void name(long id) {
    if (table.contains(id)) {
      table.expedite(id);
    } else {
      named.add(id);
      searchAgain();
    }
  }

  void searchAgain() {
    seat.stale = true;
  }

  /** Says whether an entity was near enough, at the last snapshot, to come into view. */
  public boolean mustSee(Replica<?> entity) {
    return seat.sees(entity, world.enterRadiusSquared);
  }

  /** Says whether an entity was near enough, at the last snapshot, to stay in view. */
  public boolean maySee(Replica<?> entity) {
    return seat.sees(entity, world.leaveRadiusSquared);
  }

  /** Says whether the client has acknowledged all that was in view when it joined. */
  public boolean holdsFirstView() {
    return firstViewHeld;
  }

  /** Replaces the probe of this client's player. */
  public void watch(ViewerProbe probe) {
    seat.probe = probe;
  }

  /** Returns where the player looks from at this very moment, or null if that is nowhere yet. */
  public @Nullable Vec3 viewpoint() {
    return seat.viewpoint();
  }

  /** Returns the interest radius, which is infinite if everyone sees everything. */
  public float radius() {
    return world.radius;
  }

  /** Says whether the client is known to hold all of the snapshot of a recent tick. */
  public boolean isAcknowledged(long tick) {
    long age = log.snapshot() - tick / world.catalog.ticksPerSnapshot();
    return age >= 0 && (SnapshotSet.aged(1, age) & log.acknowledged()) != 0;
  }

  public boolean hasFilter() {
    return seat.filter != null;
  }

  public boolean isPredictedByAll(Kind<?> kind) {
    return world.isPredictedByAll(kind);
  }

  public EventOutbox events() {
    return events;
  }

  /** Says whether the last snapshot had to leave out entities. */
  public boolean isRationed() {
    return table.isRationed();
  }

  public void planEntities(int budgetBytes, double roundTripSnapshots) {
    log.advance(world.snapshot);
    table.advance(world.snapshot);
    world.writer.plan(
        table, seat, log.candidates(roundTripSnapshots), edition, budgetBytes * Byte.SIZE);
    if (seat.probe != null) {
      seat.probe.planned(world.tick());
    }
  }

  /** Ends a datagram with planned entities, and says whether it is the snapshot's last. */
  public boolean writeEntities(BitWriter out, long sequence, int maxDatagramBytes) {
    long firstHandle = world.writer.nextPartHandle();
    boolean last =
        world.writer.writePart(table, out, editionsDelivered, maxDatagramBytes * Byte.SIZE);
    log.sentPart(sequence, firstHandle, world.writer.baselinesUsed());
    return last;
  }

  public void readRepairRequest(BitReader in) {
    if (in.readFlag()) {
      log.repair(in.read(DeliveryLog.REPAIR_BITS));
    }
  }

  /** Returns codebooks to send reliably, or null if there are none or some are on their way. */
  public byte @Nullable [] offerCodebooks() {
    if (offered != null || edition.number == world.encoder.latest.number) {
      return null;
    }
    offered = world.encoder.latest;
    return offered.changesSince(edition);
  }

  public boolean awaitsCodebooks() {
    return offered != null;
  }

  /** Starts to use the codebooks last offered. */
  public void codebooksDelivered() {
    edition = Objects.requireNonNull(offered);
    offered = null;
    editionsDelivered++;
  }

  /** Notes that the acknowledgements so far came no later than the input for a tick. */
  public void dateAcknowledgements(long inputTick) {
    log.dateAcknowledgements(inputTick);
  }

  /**
   * Returns the entities of a kind as this client drew them in a picture of the recent past.
   *
   * @param inputTick a tick whose input, and all later ones, left the client after that picture
   */
  public <S> List<Entity<S>> rewind(Kind<S> kind, Picture picture, long inputTick) {

    HeldSamples held =
        new HeldSamples(world, log, picture.viewTick, picture.heldSnapshot, inputTick);
    List<Entity<S>> seen =
        new Rewind(world, table, held, picture.viewTick, picture.predictedTick).entities(kind);
    if (seat.probe != null) {
      seat.probe.rewound(kind, picture.viewTick, inputTick, seen);
    }
    return seen;
  }

  public long droppedEvents() {
    return events.dropped();
  }

  @Override
  public void delivered(long sequence) {
    log.delivered(sequence);
    events.delivered(sequence);
  }

  @Override
  public void lost(long sequence) {
    log.lost(sequence);
    events.lost(sequence);
  }

  private void checkFirstView() {
    if (firstViewEnd < 0) {
      firstViewEnd = table.nextHandle();
    }
    firstViewHeld =
        table.haveArrivedBelow(firstViewEnd) && log.newestAcknowledged() != DeliveryLog.NEVER;
  }
}
