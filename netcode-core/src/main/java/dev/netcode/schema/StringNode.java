package dev.netcode.schema;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The node for a string: its length, then its chars. Any chars survive, even an unpaired surrogate.
 */
record StringNode(String path, int maxLength) implements Node {
  private static final int ASCII_BITS = 7;

  @Override
  public double exactBits() {
    return Bits.signedWidth(maxLength) + (double) maxLength * Character.SIZE;
  }

  @Override
  public FlatValue flatten(Flattening flattening) {
    List<LaneBinding> bindings = new ArrayList<>();
    bindings.add(LaneBinding.length(maxLength, LaneBinding.Kind.DISCRETE, 1));
    for (int index = 0; index < maxLength; index++) {
      bindings.add(
          LaneBinding.of(
              "[" + index + "]", Character.SIZE, Lane.Shape.SYMBOL, LaneBinding.Kind.DISCRETE, 1));
    }
    return new FlatValue(bindings, bindings.size()) {
      @Override
      void pack(Object value, long[] lanes, int offset) {
        StringNode.this.pack(value, lanes, offset);
      }

      @Override
      Object unpack(long[] lanes, int offset, Object[] bulk) {
        return StringNode.this.unpack(lanes, offset);
      }

      @Override
      void widen(long[] lanes, int offset, long[] exact, int exactOffset) {
        StringNode.this.widen(lanes, offset, exact, exactOffset);
      }
    };
  }

  private void pack(Object value, long[] lanes, int offset) {
    String text = (String) value;
    Node.requireLength(path, text.length(), maxLength);
    lanes[offset] = text.length();
    for (int index = 0; index < maxLength; index++) {
      lanes[offset + 1 + index] = index < text.length() ? (short) text.charAt(index) : 0;
    }
  }

  private Object unpack(long[] lanes, int offset) {
    char[] chars = new char[Node.clampLength(lanes[offset], maxLength)];
    for (int index = 0; index < chars.length; index++) {
      chars[index] = (char) lanes[offset + 1 + index];
    }
    return new String(chars);
  }

  private void widen(long[] lanes, int offset, long[] exact, int exactOffset) {
    int length = Node.clampLength(lanes[offset], maxLength);
    exact[exactOffset] = length;
    for (int index = 1; index <= length; index++) {
      exact[exactOffset + index] = (short) lanes[offset + index];
    }
    Arrays.fill(exact, exactOffset + 1 + length, exactOffset + 1 + maxLength, 0);
  }

  @Override
  public double exactLanes() {
    return 1.0 + maxLength;
  }

  @Override
  public double longestRun() {
    return exactLanes();
  }

  @Override
  public int compare(Object one, Object other) {
    return ((String) one).compareTo((String) other);
  }

  @Override
  public @Nullable String problem(Object value) {
    return Node.lengthProblem(((String) value).length(), maxLength);
  }

  @Override
  public Object blank() {
    return "";
  }

  @Override
  public void write(Object value, BitWriter out) {
    String text = (String) value;
    out.writeUnsigned(text.length());
    for (int index = 0; index < text.length(); index++) {
      char next = text.charAt(index);
      boolean ascii = next >>> ASCII_BITS == 0;
      out.writeFlag(ascii);
      out.write(next, ascii ? ASCII_BITS : Character.SIZE);
    }
  }

  @Override
  public Object read(BitReader in) {
    char[] chars = new char[Node.readLength(in, maxLength, 1 + ASCII_BITS)];
    for (int index = 0; index < chars.length; index++) {
      chars[index] = (char) in.read(in.readFlag() ? ASCII_BITS : Character.SIZE);
    }
    return new String(chars);
  }
}
