package dev.netcode.schema;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;

/**
 * Reads one component of a reference type, however deep it is nested.
 *
 * @param getter {@code (Object record) Object}
 */
record ComponentPath(MethodHandle getter) {
  static ComponentPath of(Node node, List<Integer> indices) {
    if (indices.isEmpty()) {
      return new ComponentPath(MethodHandles.identity(Object.class));
    }
    RecordNode.Part part = ((RecordNode) node).parts().get(indices.get(0));
    ComponentPath inner = of(part.node(), indices.subList(1, indices.size()));
    return new ComponentPath(MethodHandles.filterReturnValue(part.accessor(), inner.getter));
  }

  Object get(Object record) {
    return MethodHandleComposer.apply(getter, record);
  }
}
