package dev.netcode.schema;

import java.lang.invoke.MethodHandle;
import java.util.List;

/**
 * A value's lanes in one layout, and the handles that move it there and back. {@code T} is the
 * value's primitive type, or {@code Object}.
 *
 * @param exactSize how many lanes the value has in the exact layout
 * @param pack {@code (T value, long[] lanes, int offset) void}
 * @param unpack {@code (long[] lanes, int offset) T}
 * @param widen {@code (long[] lanes, int offset, long[] exact, int exactOffset) void}, which
 *     converts these lanes to exact ones
 */
record FlatValue(
    List<LaneBinding> bindings,
    int exactSize,
    MethodHandle pack,
    MethodHandle unpack,
    MethodHandle widen) {}
