package dev.netcode.schema;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.DeltaCode;
import dev.netcode.bits.MalformedException;
import dev.netcode.schema.BulkValue.Element;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Codes a bulk field in one layout, as a change from an earlier value. A change copies runs of the
 * earlier elements and edits single ones, so that inserting, removing or moving an element does not
 * resend the rest. Immutable.
 */
public final class BulkCodec {
  final FlatValue element;
  private final BulkField field;
  private final Lane[] lanes;
  private final DeltaCode[] codes;
  private final int elementBits;
  private final @Nullable Object hiddenValue;

  BulkCodec(BulkField field, Flattening flattening) {
    this.field = field;
    element = field.collection.element().flatten(flattening);
    lanes = element.bindings.stream().map(LaneBinding::lane).toArray(Lane[]::new);
    codes = Arrays.stream(lanes).map(Lane::changeCode).toArray(DeltaCode[]::new);
    elementBits = Arrays.stream(lanes).mapToInt(Lane::bits).sum();
    hiddenValue =
        field.component.isOwnerOnly() && flattening != Flattening.EXACT
            ? field.component.node().blank()
            : null;
  }

  public String name() {
    return field.name();
  }

  /** Returns what this layout's clients read if the field is never sent to them, or else null. */
  public @Nullable Object hiddenValue() {
    return hiddenValue;
  }

  /** Returns a new value with no elements, which is the base of a field's first change. */
  public BulkValue empty() {
    return new BulkValue(this, new Element[0], 0);
  }

  Object assemble(Object[] elements) {
    try {
      return field.collection.container().assemble(elements);
    } catch (RuntimeException | Error thrown) {
      throw RecordNode.refusal(name(), thrown);
    }
  }

  /** Returns the field's value in a valid state: the previous one itself if no lane differs. */
  @SuppressWarnings("ReferenceEquality") // An element that has not changed is the same object.
  public BulkValue capture(Object state, BulkValue previous) {
    Object source = field.in(state);
    if (source == previous.source) {
      return previous;
    }
    List<?> given = field.collection.container().elements(source);
    Element[] elements = new Element[given.size()];
    boolean same = elements.length == previous.elements.length;
    for (int index = 0; index < elements.length; index++) {
      Element old = index < previous.elements.length ? previous.elements[index] : null;
      Element next = old;
      if (next == null || next.source != given.get(index)) {
        long[] row = new long[lanes.length];
        element.pack(given.get(index), row, 0);
        next = old != null && Arrays.equals(old.lanes, row) ? old : new Element(row);
        next.source = given.get(index);
      }
      elements[index] = next;
      same &= next == old;
    }
    BulkValue captured = same ? previous : new BulkValue(this, elements, 0);
    captured.source = source;
    return captured;
  }

  /** Writes the change from one value to another, into an empty writer. */
  public void writeChange(BulkValue base, BulkValue next, BitWriter out) {
    out.writeUnsigned(next.elements.length);
    int lengthBits = out.bitCount();
    out.writeFlag(false);
    writeEdits(base.elements, next.elements, out);
    if (out.bitCount() - lengthBits > (long) elementBits * next.elements.length + 1) {
      out.clear();
      out.writeUnsigned(next.elements.length);
      out.writeFlag(true);
      for (Element each : next.elements) {
        for (int lane = 0; lane < lanes.length; lane++) {
          out.write(each.lanes[lane], lanes[lane].bits());
        }
      }
    }
  }

  private void writeEdits(Element[] base, Element[] next, BitWriter out) {
    Map<Element, Integer> places = null;
    // The cursor is the element of the base that would come next if nothing had moved.
    for (int index = 0, cursor = 0; index < next.length; ) {
      int start = cursor;
      if (cursor >= base.length || !base[cursor].equals(next[index])) {
        places = places == null ? placesOf(base) : places;
        start = places.getOrDefault(next[index], -1);
      }
      out.writeFlag(start >= 0);
      if (start < 0) {
        writeEdit(
            cursor < base.length ? base[cursor].lanes : new long[lanes.length],
            next[index++].lanes,
            out);
        cursor++;
        continue;
      }
      int run = 1;
      while (start + run < base.length
          && index + run < next.length
          && base[start + run].equals(next[index + run])) {
        run++;
      }
      out.writeSigned((long) start - cursor);
      out.writeUnsigned(run - 1L);
      index += run;
      cursor = start + run;
    }
  }

  private static Map<Element, Integer> placesOf(Element[] elements) {
    Map<Element, Integer> places = new HashMap<>();
    for (int index = 0; index < elements.length; index++) {
      places.putIfAbsent(elements[index], index);
    }
    return places;
  }

  private void writeEdit(long[] from, long[] to, BitWriter out) {
    int last = -1;
    for (int lane = 0; lane < lanes.length; lane++) {
      if (from[lane] != to[lane]) {
        out.writeFlag(true);
        out.writeUnsigned(lane - last - 1L);
        codes[lane].write(lanes[lane].wrap(to[lane] - from[lane]), out);
        last = lane;
      }
    }
    out.writeFlag(false);
  }

  /**
   * Reads a change. The result is never larger than the field's declared bounds.
   *
   * @throws MalformedException if the bits are no change from this base
   */
  public BulkValue readChange(BulkValue base, BitReader in) {
    Element[] elements = new Element[in.readUnsigned(field.collection.maxLength())];
    boolean raw = in.readFlag();
    int newElements = 0;
    for (int index = 0, cursor = 0; index < elements.length; ) {
      if (!raw && in.readFlag()) {
        long start = cursor + in.readSigned();
        int run = 1 + in.readUnsigned(elements.length - index - 1);
        if (start < 0 || start > base.elements.length - run) {
          throw new MalformedException("a change copies elements that its base lacks");
        }
        System.arraycopy(base.elements, (int) start, elements, index, run);
        index += run;
        cursor = (int) start + run;
        continue;
      }
      long[] row =
          cursor < base.elements.length
              ? base.elements[cursor].lanes.clone()
              : new long[lanes.length];
      if (raw) {
        Arrays.setAll(row, lane -> lanes[lane].wrap(in.read(lanes[lane].bits())));
      } else {
        readEdit(row, in);
      }
      elements[index++] = new Element(row);
      newElements++;
      cursor++;
    }
    return new BulkValue(this, elements, newElements);
  }

  private void readEdit(long[] row, BitReader in) {
    for (int lane = 0; in.readFlag(); lane++) {
      lane += in.readUnsigned(lanes.length);
      if (lane >= lanes.length) {
        throw new MalformedException("a change names a lane that its element lacks");
      }
      row[lane] = lanes[lane].wrap(row[lane] + codes[lane].read(in));
    }
  }
}
