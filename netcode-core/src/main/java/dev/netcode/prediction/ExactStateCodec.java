package dev.netcode.prediction;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import dev.netcode.bulk.BulkDigest;
import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.EntityKind;
import dev.netcode.catalog.WireLayout;
import dev.netcode.schema.Lane;
import dev.netcode.schema.Layout;
import dev.netcode.simulation.Body;
import org.jspecify.annotations.Nullable;

/** Writes, reads and checksums the unrounded state of a controlled entity. Not thread-safe. */
public final class ExactStateCodec {
  static final int CHECKSUM_BITS = 32;

  /** The part of a matching checksum that the server returns, to say which claim it means. */
  static final int ECHO_BITS = 16;

  /** A claim names its snapshot by this many low bits. */
  static final int SLOT_BITS = 8;

  /** The most claims in one datagram. */
  static final int MAX_CLAIMS = 4;

  private static final int MAX_BITS = 900 * Byte.SIZE;

  final boolean hasWorldMotors;
  private final long[] lanes;

  public ExactStateCodec(Catalog<?> catalog) {
    hasWorldMotors = !catalog.worldMotors().isEmpty();
    lanes =
        new long
            [catalog.kinds().stream()
                .mapToInt(kind -> kind.schema().exact().size())
                .max()
                .orElse(0)];
  }

  <S> int checksum(Body<S> body, long snapshot, BulkDigest bulk) {
    Layout<S> layout = body.kind().schema().exact();
    layout.pack(body.state(), lanes, 0);
    long hash =
        Bits.stir(
            Bits.stir(Bits.stir(0, snapshot), body.id().value()),
            body.spawnCount() << WireLayout.TELEPORT_BITS | body.teleports());
    for (int lane = 0; lane < layout.size(); lane++) {
      hash = Bits.stir(hash, lanes[lane]);
    }
    return (int) (Bits.stir(bulk.stir(hash, layout, body.state()), 0) >>> Integer.SIZE);
  }

  <S> void write(Body<S> body, BitWriter out) {
    Layout<S> layout = body.kind().schema().exact();
    layout.pack(body.state(), lanes, 0);
    // The compact code can grow a state of many tiny lanes beyond a datagram.
    if (!isLarge(layout)) {
      layout.write(lanes, 0, out);
      return;
    }
    for (int lane = 0; lane < layout.size(); lane++) {
      out.write(lanes[lane], layout.lanes().get(lane).bits());
    }
  }

  /**
   * Reads a row for {@link #unpack}, and adds what each lane took to {@code bitsByLane} if that is
   * given.
   */
  void read(EntityKind<?> kind, BitReader in, long @Nullable [] bitsByLane) {
    Layout<?> layout = kind.schema().exact();
    boolean large = isLarge(layout);
    for (int index = 0; index < layout.size(); index++) {
      int bitsBefore = in.remainingBits();
      Lane lane = layout.lanes().get(index);
      lanes[index] = large ? lane.wrap(in.read(lane.bits())) : layout.readLane(in, index);
      if (bitsByLane != null) {
        bitsByLane[index] += bitsBefore - in.remainingBits();
      }
    }
  }

  /** Makes the state of the row that was last read. */
  <S> S unpack(EntityKind<S> kind, Object[] bulk) {
    return kind.schema().exact().unpack(lanes, 0, bulk);
  }

  private static boolean isLarge(Layout<?> layout) {
    return layout.maxBits() + 2 * layout.size() > MAX_BITS;
  }
}
