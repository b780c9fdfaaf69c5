package dev.netcode.schema;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The way from a record, through the records nested in it, to one component. Immutable. */
final class ComponentPath {
  private final RecordNode[] records;
  private final RecordNode.Part[] parts;

  private ComponentPath(RecordNode[] records, RecordNode.Part[] parts) {
    this.records = records;
    this.parts = parts;
  }

  /** Returns every component that is in no collection, sealed type or vector, outermost first. */
  static List<ComponentPath> allIn(Node root) {
    List<ComponentPath> all = new ArrayList<>();
    new ComponentPath(new RecordNode[0], new RecordNode.Part[0]).addChildren(root, all);
    return all;
  }

  private void addChildren(Node node, List<ComponentPath> all) {
    if (!(node instanceof RecordNode record) || node instanceof VectorNode) {
      return;
    }
    for (RecordNode.Part part : record.parts) {
      ComponentPath child =
          new ComponentPath(
              Arrays.copyOf(records, records.length + 1), Arrays.copyOf(parts, parts.length + 1));
      child.records[records.length] = record;
      child.parts[parts.length] = part;
      all.add(child);
      child.addChildren(part.node(), all);
    }
  }

  /** Returns the path, which starts with the name of the outermost record. */
  String name() {
    return records[records.length - 1].path + "." + parts[parts.length - 1].name();
  }

  Node node() {
    return parts[parts.length - 1].node();
  }

  boolean isOwnerOnly() {
    return Arrays.stream(parts).anyMatch(RecordNode.Part::ownerOnly);
  }

  /** Says whether the other is this component or lies inside it. */
  @SuppressWarnings("ReferenceEquality") // Each place in the tree has a part of its own.
  boolean covers(ComponentPath other) {
    int depth = parts.length;
    return other.parts.length >= depth && other.parts[depth - 1] == parts[depth - 1];
  }

  /** Returns the component of a valid record. */
  Object in(Object record) {
    Object value = record;
    for (int depth = 0; depth < parts.length; depth++) {
      value = records[depth].require(value, parts[depth]);
    }
    return value;
  }
}
