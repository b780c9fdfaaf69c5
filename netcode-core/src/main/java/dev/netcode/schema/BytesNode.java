package dev.netcode.schema;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The node for a byte array. Arrays are mutable, so only messages may have one, and it has no
 * lanes.
 */
record BytesNode(int maxLength) implements Node {
  @Override
  public double exactBits() {
    return Bits.signedWidth(maxLength) + (double) maxLength * Byte.SIZE;
  }

  @Override
  public FlatValue flatten(Flattening flattening) {
    throw new IllegalStateException("a message has no lanes");
  }

  @Override
  public double exactLanes() {
    return 1.0 + maxLength;
  }

  @Override
  public boolean withinTolerance(Object predicted, Object actual) {
    return Arrays.equals((byte[]) predicted, (byte[]) actual);
  }

  @Override
  public int compare(Object one, Object other) {
    return ByteBuffer.wrap((byte[]) one).compareTo(ByteBuffer.wrap((byte[]) other));
  }

  @Override
  public @Nullable String problem(Object value) {
    return Node.lengthProblem(((byte[]) value).length, maxLength);
  }

  @Override
  public Object blank() {
    return new byte[0];
  }

  @Override
  public void write(Object value, BitWriter out) {
    byte[] bytes = (byte[]) value;
    out.writeUnsigned(bytes.length);
    out.writeBytes(bytes, 0, bytes.length);
  }

  @Override
  public Object read(BitReader in) {
    byte[] bytes = new byte[Node.readLength(in, maxLength, Byte.SIZE)];
    in.readBytes(bytes, 0, bytes.length);
    return bytes;
  }
}
