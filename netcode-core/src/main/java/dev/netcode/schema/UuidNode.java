package dev.netcode.schema;

import java.util.List;

/** The node for a {@link java.util.UUID}: two longs that differ as one value. */
final class UuidNode extends RecordNode {
  UuidNode(String path, List<Part> halves) {
    super(path, BuiltInAccess.UUID_HALVES, halves);
  }

  @Override
  public void differences(String prefix, Object predicted, Object actual, List<Difference> found) {
    if (!predicted.equals(actual)) {
      found.add(new Difference(prefix, predicted, actual));
    }
  }
}
