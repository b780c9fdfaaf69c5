package dev.netcode.prediction;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.bulk.BulkCosts;
import dev.netcode.bulk.BulkDigest;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.catalog.WireLayout;
import dev.netcode.simulation.Body;
import dev.netcode.simulation.EntityIdentity;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The client's half of the exchange about the controlled entity's state. For each snapshot tick the
 * client sends a claim, which is a checksum of the state that it predicted. If the server has the
 * same state it only confirms the claim, so the claimed states are kept here.
 */
public final class ControlledStateReceiver {
  private final Catalog<?> catalog;
  private final ExactStateCodec exact;
  private final BulkDigest digest = new BulkDigest();
  private final ControlledBulk bulk;
  private final @Nullable Claim[] claims = new Claim[1 << ExactStateCodec.SLOT_BITS];
  // By kind, then by lane. Null unless fields are measured.
  private long @Nullable [][] bitsByLane;
  private long newestClaim;
  private int unsentClaims;
  // False while the lag is so long that claims are overwritten before the server answers them.
  private boolean claiming = true;

  public ControlledStateReceiver(Catalog<?> catalog) {
    this.catalog = catalog;
    exact = new ExactStateCodec(catalog);
    bulk = new ControlledBulk(exact, catalog.ticksPerSnapshot());
  }

  /**
   * Sets where to find, by id, the predictions that stand in for fields that are being streamed.
   */
  public void usePredictions(LongFunction<@Nullable PredictedBody<?>> predictions) {
    bulk.usePredictions(predictions);
  }

  /** Starts counting the bits of each field. */
  public void measureFields() {
    bitsByLane = new long[catalog.kinds().size()][];
    for (EntityKind<?> kind : catalog.kinds()) {
      bitsByLane[kind.index()] = new long[kind.schema().exact().size()];
    }
  }

  /** Returns the bits spent on each field so far, by names such as {@code Runner.position.x}. */
  public Map<String, Double> bitsByField() {
    Map<String, Double> totals = new LinkedHashMap<>();
    if (bitsByLane == null) {
      return totals;
    }
    for (EntityKind<?> kind : catalog.kinds()) {
      long[] bits = bitsByLane[kind.index()];
      for (int lane = 0; lane < bits.length; lane++) {
        if (bits[lane] > 0) {
          String name = kind.name() + "." + kind.schema().exact().lanes().get(lane).path();
          totals.merge(name, (double) bits[lane], Double::sum);
        }
      }
    }
    return totals;
  }

  public BulkCosts bulkCosts() {
    return bulk.costs;
  }

  /** Claims the state that was just predicted for a snapshot's tick. */
  public void claim(long snapshot, @Nullable Body<?> controlled) {
    if (controlled == null || !claiming) {
      return;
    }
    Claim claim = claims[slot(snapshot)];
    if (claim == null) {
      claim = new Claim(controlled);
      claims[slot(snapshot)] = claim;
    }
    claim.set(snapshot, controlled, exact.checksum(controlled, snapshot, digest));
    unsentClaims =
        snapshot == newestClaim + 1 ? Math.min(unsentClaims + 1, ExactStateCodec.MAX_CLAIMS) : 1;
    newestClaim = snapshot;
  }

  public void writeClaims(BitWriter out) {
    out.writeUnsigned(unsentClaims);
    for (; unsentClaims > 0; unsentClaims--) {
      int slot = slot(newestClaim - unsentClaims + 1);
      out.write(slot, ExactStateCodec.SLOT_BITS);
      out.write(Objects.requireNonNull(claims[slot]).checksum, ExactStateCodec.CHECKSUM_BITS);
    }
  }

  /**
   * Adds the controlled entity to a snapshot that has begun. Returns false if the server confirmed
   * a claim that is no longer kept, or if the state cannot be made until more has been streamed.
   */
  public boolean read(BitReader in, long snapshot, AuthoritativeSnapshot authority) {
    if (!in.readFlag()) {
      return true;
    }
    if (in.readFlag()) {
      short echo = (short) in.read(ExactStateCodec.ECHO_BITS);
      Claim claim = claims[slot(snapshot)];
      if (claim == null || claim.snapshot != snapshot || (short) claim.checksum != echo) {
        claiming = false;
        return false;
      }
      authority.causesKnown = false;
      bulk.settle(claim.identity.id(), snapshot);
      authority.add(claim.identity, claim.kind, claim.state, claim.teleports, claim.spawnCount);
      return true;
    }
    long id = Body.readId(in);
    EntityKind<?> kind = kindAt(in.readUnsigned());
    EntityIdentity identity = EntityIdentity.read(in, id, authority.tick);
    int teleports = (int) in.read(WireLayout.TELEPORT_BITS);
    int spawnCount = in.readUnsigned((1 << WireLayout.SPAWN_COUNT_BITS) - 1);
    boolean keyedById = in.readFlag();
    authority.lateInputTick = CauseAge.read(in, authority.tick);
    authority.serverChangeTick = CauseAge.read(in, authority.tick);
    if (exact.hasWorldMotors) {
      authority.worldMotorTick = CauseAge.read(in, authority.tick);
    }
    exact.read(kind, in, bitsByLane == null ? null : bitsByLane[kind.index()]);
    Object state =
        kind.schema().bulkFields().isEmpty()
            ? exact.unpack(kind, kind.schema().newBulk())
            : bulk.read(in, kind, id, snapshot, authority);
    if (state == null) {
      return false;
    }
    if (!authority.partial) {
      bulk.settle(id, snapshot);
    }
    authority.add(identity, kind, state, teleports, spawnCount).keyedById = keyedById;
    claiming |= newestClaim - snapshot < claims.length / 2;
    return true;
  }

  /** Reads a streamed change to a bulk field. */
  public void readStreamed(long kindIndex, BitReader in) {
    bulk.readStreamed(kindAt(kindIndex), in);
  }

  private EntityKind<?> kindAt(long index) {
    if (index >= catalog.kinds().size()) {
      throw new MalformedException("no such kind");
    }
    return catalog.kinds().get((int) index);
  }

  private int slot(long snapshot) {
    return (int) snapshot & (claims.length - 1);
  }

  private static final class Claim {
    long snapshot;
    int checksum;
    int teleports;
    int spawnCount;
    EntityKind<?> kind;
    EntityIdentity identity;
    Object state;

    Claim(Body<?> body) {
      kind = body.kind();
      identity = body.identity();
      state = body.state();
    }

    void set(long newSnapshot, Body<?> body, int newChecksum) {
      snapshot = newSnapshot;
      checksum = newChecksum;
      teleports = body.teleports();
      spawnCount = body.spawnCount();
      kind = body.kind();
      identity = body.identity();
      state = body.state();
    }
  }
}
