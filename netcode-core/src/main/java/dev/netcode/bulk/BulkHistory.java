package dev.netcode.bulk;

import dev.netcode.history.SampleRing;
import dev.netcode.schema.BulkCodec;
import dev.netcode.schema.BulkValue;
import dev.netcode.schema.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The recent versions of one entity's bulk fields in one layout, at either end of a connection. */
public final class BulkHistory {
  /** A server builds a change only on one of this many newest versions. */
  static final int MAX_BASE_DEPTH = 128;

  // The snapshots that can still be drawn, rewound to, or arrive late.
  private static final int KEPT_SNAPSHOTS = SampleRing.SPAN + 16;

  final Layout<?> layout;

  // By field, oldest first.
  private final List<List<BulkVersion>> versions = new ArrayList<>();
  private int revision;

  public BulkHistory(Layout<?> layout) {
    this.layout = layout;
    layout.bulk().forEach(codec -> versions.add(new ArrayList<>(2)));
  }

  /** Returns a number that changes whenever a version is added. */
  public int revision() {
    return revision;
  }

  int size() {
    return versions.size();
  }

  BulkCodec codec(int field) {
    return layout.bulk().get(field);
  }

  /** Says whether the clients of this layout get a field. */
  boolean isSent(int field) {
    return codec(field).hiddenValue() == null;
  }

  /** Says whether each field has a value. */
  public boolean isComplete() {
    for (int field = 0; field < size(); field++) {
      if (isSent(field) && newest(field) == null) {
        return false;
      }
    }
    return true;
  }

  /** Adds a version of each field in which a state differs from the last. */
  public void record(Object state, long snapshot) {
    for (int field = 0; field < size(); field++) {
      if (isSent(field)) {
        BulkVersion last = newest(field);
        BulkValue value =
            codec(field).capture(state, last == null ? codec(field).empty() : last.value);
        if (last == null || value != last.value) {
          add(
              field,
              new BulkVersion(snapshot, last == null ? 0 : last.serial + 1, value),
              snapshot);
        }
      }
    }
  }

  /** Fills in the fields as of a snapshot, or the oldest that are kept. It must be complete. */
  public void read(long snapshot, Object[] out) {
    for (int field = 0; field < out.length; field++) {
      Object hidden = codec(field).hiddenValue();
      out[field] =
          hidden != null
              ? hidden
              : versions.get(field).get(Math.max(0, floor(field, snapshot))).value;
    }
  }

  /** Returns about how many longs of memory it holds. */
  long weight() {
    long weight = 0;
    for (List<BulkVersion> list : versions) {
      for (int index = 0; index < list.size(); index++) {
        BulkValue value = list.get(index).value;
        weight += index == 0 ? value.fullWeight() : value.addedWeight();
      }
    }
    return weight;
  }

  @Nullable BulkVersion newest(int field) {
    List<BulkVersion> list = versions.get(field);
    return list.isEmpty() ? null : list.get(list.size() - 1);
  }

  /** Returns the newest version at or before a snapshot, or null. */
  @Nullable BulkVersion at(int field, long snapshot) {
    int index = floor(field, snapshot);
    return index < 0 ? null : versions.get(field).get(index);
  }

  /**
   * Adds a version, and forgets those that nothing can need.
   *
   * @param oldestBase the oldest version that a later change may still build on
   */
  void add(int field, BulkVersion version, long oldestBase) {
    List<BulkVersion> list = versions.get(field);
    list.add(floor(field, version.snapshot) + 1, version);
    long needed = Math.min(oldestBase, list.get(list.size() - 1).snapshot - KEPT_SNAPSHOTS);
    list.subList(0, Math.max(0, Math.max(floor(field, needed), list.size() - 2 * MAX_BASE_DEPTH)))
        .clear();
    revision++;
  }

  private int floor(int field, long snapshot) {
    List<BulkVersion> list = versions.get(field);
    int index = list.size() - 1;
    while (index >= 0 && list.get(index).snapshot > snapshot) {
      index--;
    }
    return index;
  }
}
