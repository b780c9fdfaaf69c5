package dev.netcode.schema;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads and replaces one component of a reference type, however deep it is nested.
 *
 * @param getter {@code (Object record) Object}
 * @param replacer {@code (Object record, Object component) Object}
 */
record Route(MethodHandle getter, MethodHandle replacer) {
  static Route of(Node node, List<Integer> indices) {
    if (indices.isEmpty()) {
      MethodHandle same = MethodHandles.identity(Object.class);
      return new Route(same, MethodHandles.dropArguments(same, 0, Object.class));
    }
    RecordNode record = (RecordNode) node;
    int chosen = indices.get(0);
    RecordNode.Part part = record.parts().get(chosen);
    Route inner = of(part.node(), indices.subList(1, indices.size()));
    List<MethodHandle> arguments = new ArrayList<>();
    record
        .parts()
        .forEach(
            each -> arguments.add(MethodHandles.dropArguments(each.accessor(), 1, Object.class)));
    arguments.set(chosen, MethodHandles.filterArguments(inner.replacer, 0, part.accessor()));
    return new Route(
        MethodHandles.filterReturnValue(part.accessor(), inner.getter),
        Handles.construct(record.constructor(), arguments, Object.class, Object.class));
  }

  Object get(Object record) {
    return Handles.apply(getter, record);
  }

  Object replace(Object record, Object component) {
    try {
      return (Object) replacer.invokeExact(record, component);
    } catch (Throwable thrown) {
      throw Handles.unchecked(thrown);
    }
  }
}
