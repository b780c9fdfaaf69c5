package dev.netcode.fuzz;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.bulk.BulkCosts;
import dev.netcode.bulk.BulkReceiver;
import dev.netcode.bulk.OvertakenChangeException;
import dev.netcode.fuzz.FuzzGame.Bag;
import dev.netcode.schema.BulkCodec;
import dev.netcode.schema.BulkValue;
import dev.netcode.schema.Layout;
import dev.netcode.schema.RecordRole;
import dev.netcode.schema.Reflected;
import dev.netcode.schema.Schema;
import java.nio.ByteBuffer;

/**
 * Feeds a {@link BulkReceiver} changes whose headers and bits a script chooses. In a match most
 * damage is refused before it gets this far.
 */
final class BulkFuzzing {
  private static final Schema<Bag> SCHEMA = Reflected.schema(Bag.class, RecordRole.STATE);
  private static final Layout<Bag> LAYOUT = SCHEMA.rounded();
  private static final int BYTES_PER_CHANGE = 4;

  // This allows 256 versions of each field, in which every element is new and takes 32 longs.
  private static final long MAX_LONGS = 256 * (80 + 3) * 32;

  private long heldLongs;
  private final BulkReceiver receiver =
      new BulkReceiver(LAYOUT, longs -> heldLongs += longs, new BulkCosts());

  private BulkFuzzing() {}

  /** Returns how many changes were accepted. */
  static int run(byte[] data) {
    BulkFuzzing fuzzing = new BulkFuzzing();
    int accepted = 0;
    for (ByteBuffer script = ByteBuffer.wrap(data); script.remaining() >= BYTES_PER_CHANGE; ) {
      accepted += fuzzing.accepts(change(script), script.position()) ? 1 : 0;
    }
    return accepted + (fuzzing.accepts(data, 0) ? 1 : 0);
  }

  /**
   * Returns an honest change between two bags, under any version and perhaps with a bit flipped.
   */
  private static byte[] change(ByteBuffer script) {
    int header = script.get() & 0xFF;
    int version = script.get() & 0xFF;
    int flippedBit = script.getShort();
    int field = header & 1;
    int gap = header >> 1 & 3;
    long offset = header >= 0xF0 ? Long.MAX_VALUE - 16 : 0;
    BulkCodec codec = LAYOUT.bulk().get(field);
    BulkValue base =
        gap == 0 ? codec.empty() : codec.capture(Bag.of(version % 16 + 16 - gap), codec.empty());
    BitWriter change = new BitWriter();
    codec.writeChange(base, codec.capture(Bag.of(version % 16 + 16), base), change);
    BitWriter out = new BitWriter();
    out.writeUnsigned(field);
    out.writeUnsigned(offset + version % 16);
    out.writeUnsigned(gap);
    out.writeBits(change.bytes(), 0, change.bitCount());
    byte[] bytes = out.toByteArray();
    if (flippedBit >= 0) {
      int at = flippedBit / Byte.SIZE % bytes.length;
      bytes[at] = (byte) (bytes[at] ^ (1 << (flippedBit % Byte.SIZE)));
    }
    return bytes;
  }

  private boolean accepts(byte[] change, long snapshot) {
    try {
      receiver.readStreamed(new BitReader().wrap(change));
      checkState(snapshot);
      readAsInline(change, snapshot);
      return true;
    } catch (MalformedException refused) {
      readAsInline(change, snapshot);
      return false;
    }
  }

  private void readAsInline(byte[] change, long snapshot) {
    try {
      receiver.readInline(new BitReader().wrap(change), snapshot);
    } catch (MalformedException | OvertakenChangeException refused) {
      // The fields before the damaged one may have been taken, so the state is still checked.
    }
    checkState(snapshot);
  }

  private void checkState(long snapshot) {
    if (heldLongs < 0 || heldLongs > MAX_LONGS) {
      throw new AssertionError("the receiver holds " + heldLongs + " longs");
    }
    if (receiver.history().isComplete()) {
      Object[] bulk = SCHEMA.newBulk();
      receiver.history().read(snapshot, bulk);
      Bag bag = LAYOUT.unpack(new long[LAYOUT.size()], 0, bulk);
      if (!SCHEMA.isFinite(bag)) {
        throw new AssertionError(SCHEMA.firstInvalidField(bag));
      }
    }
  }
}
