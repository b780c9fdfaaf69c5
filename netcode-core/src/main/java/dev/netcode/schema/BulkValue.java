package dev.netcode.schema;

import dev.netcode.bits.Bits;
import dev.netcode.bits.MalformedException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One value of a bulk field as it travels: a row of lanes for each element. Values share the
 * elements that they have in common, so a change costs memory and time only for what changed. Not
 * thread-safe, because it makes the game's objects when they are first needed.
 */
public final class BulkValue {
  final Element[] elements;
  private final BulkCodec codec;
  private final int newElements;

  // The game's object from which this was last captured.
  @Nullable Object source;
  private @Nullable Object value;
  private long digest;

  BulkValue(BulkCodec codec, Element[] elements, int newElements) {
    this.codec = codec;
    this.elements = elements;
    this.newElements = newElements;
  }

  /**
   * Returns the game's object, given that or a bulk value.
   *
   * @throws MalformedException if a constructor throws
   */
  public static Object resolve(Object either) {
    return either instanceof BulkValue bulk ? bulk.value() : either;
  }

  /** Returns about how many longs of memory it takes beyond what it shares with its base. */
  public long addedWeight() {
    return weight(newElements);
  }

  /** Returns about how many longs of memory it takes by itself. */
  public long fullWeight() {
    return weight(elements.length);
  }

  private long weight(int count) {
    // An element's two objects take about as much as six lanes.
    return elements.length + count * (codec.element.size + 6L);
  }

  /** Returns a hash of the lanes. */
  public long digest() {
    if (digest == 0) {
      digest = 1;
      for (Element element : elements) {
        digest = Bits.stir(digest, element.hash);
      }
    }
    return digest;
  }

  private Object value() {
    if (value == null) {
      Object[] made = new Object[elements.length];
      for (int index = 0; index < made.length; index++) {
        Element element = elements[index];
        element.value =
            element.value == null
                ? unpack(codec.element, element.lanes, codec.name())
                : element.value;
        made[index] = element.value;
      }
      value = codec.assemble(made);
    }
    return value;
  }

  static Object unpack(FlatValue flat, long[] lanes, String path) {
    try {
      return flat.unpack(lanes, 0, FlatValue.NO_BULK);
    } catch (RuntimeException | Error thrown) {
      throw RecordNode.refusal(path, thrown);
    }
  }

  /** One element. Two are equal if their lanes are. */
  static final class Element {
    final long[] lanes;
    final long hash;
    @Nullable Object source;
    private @Nullable Object value;

    Element(long[] lanes) {
      this.lanes = lanes;
      long mixed = 1;
      for (long lane : lanes) {
        mixed = Bits.stir(mixed, lane);
      }
      hash = mixed;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Element element
          && hash == element.hash
          && Arrays.equals(lanes, element.lanes);
    }

    @Override
    public int hashCode() {
      return (int) hash;
    }
  }
}
