package dev.netcode.replication;

import dev.netcode.acks.DeliveryListener;
import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.Kind;
import dev.netcode.game.Entity;
import dev.netcode.math.Vec3;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The server's end of replication to one connection: entities, events and codebooks. */
public final class Viewer implements DeliveryListener {
  // Events are ranked by distance, and a player's own come before the nearest.
  private static final float OWN_EVENT_RANK = -1;

  private final Replicator world;
  private final Seat seat;
  private final Interest interest;
  private final DeliveryLog log;
  private final Planner planner;
  private final EntityWriter writer;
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
    interest = new Interest(world, seat);
    log =
        new DeliveryLog(
            new ChainPolicy(chains, (double) catalog.tickRate() / catalog.ticksPerSnapshot()));
    planner = new Planner(world, seat, interest, log);
    writer = new EntityWriter(world, interest, planner);
    edition = new Edition(2 * catalog.kinds().size());
    events = new EventOutbox(catalog.tickRate());
    world.viewers.put(seat.number, this);
  }

  /** Works out what is in view. Call it for every snapshot, even one that is not sent. */
  public void look() {
    interest.update(log);
    events.advance(world.tick());
    if (!firstViewHeld) {
      checkFirstView();
    }
  }

  /** Queues an event if this client can see its entity at this very moment. */
  void offer(WorldEvent event, Replica<?> source, Vec3 position) {
    if (source.predictor == seat) {
      events.add(event, true, OWN_EVENT_RANK);
      return;
    }
    // Before the first snapshot the join hooks may still be setting up what the filter reads.
    if (seat.filter != null && firstViewEnd < 0) {
      return;
    }
    float distanceSquared = source.positioned ? seat.liveDistanceSquared(position) : 0;
    boolean inRange =
        distanceSquared <= world.enterRadiusSquared
            || (distanceSquared <= world.leaveRadiusSquared && interest.holds(source));
    if (inRange && seat.allows(source)) {
      events.add(event, source.kind().predictedEverywhere(), distanceSquared);
    }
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

  public EventOutbox events() {
    return events;
  }

  /** Says whether the last snapshot had to leave out entities. */
  public boolean isRationed() {
    return planner.isRationed();
  }

  public void planEntities(int budgetBytes, double roundTripSnapshots) {
    long snapshotsPassed = log.advance(world.snapshot);
    planner.plan(
        snapshotsPassed, log.candidates(roundTripSnapshots), edition, budgetBytes * Byte.SIZE);
    writer.begin();
  }

  /** Ends a datagram with planned entities, and says whether it is the snapshot's last. */
  public boolean writeEntities(BitWriter out, long sequence, int maxDatagramBytes) {
    boolean last = writer.writePart(out, editionsDelivered, maxDatagramBytes * Byte.SIZE);
    log.sentPart(sequence, writer.baselinesUsed);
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

  /** Returns the entities of a kind as this client drew them at a moment of the recent past. */
  public <S> List<Entity<S>> rewind(Kind<S> kind, double viewTick) {
    return new Rewind(world, interest, viewTick).entities(kind);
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
      firstViewEnd = interest.nextHandle;
    }
    firstViewHeld = log.newestAcknowledged != Entry.NEVER;
    for (int index = 0; index < interest.size; index++) {
      Entry entry = interest.entries[index];
      entry.arrived |= (interest.sent[index] & log.acknowledged) != 0;
      firstViewHeld &= entry.handle >= firstViewEnd || entry.isGone() || entry.arrived;
    }
  }
}
