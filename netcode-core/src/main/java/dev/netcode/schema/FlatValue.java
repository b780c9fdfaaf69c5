package dev.netcode.schema;

import java.lang.invoke.MethodHandle;
import java.util.List;

/**
 * A value's lanes in one view, and the handles that move it there and back. {@code T} is the
 * value's primitive type, or {@code Object}.
 *
 * @param exactSize how many lanes the value has in the exact view
 * @param pack {@code (T value, long[] lanes, int offset) void}
 * @param unpack {@code (long[] lanes, int offset) T}
 * @param widen {@code (long[] lanes, int offset, long[] exact, int exactOffset) void}
 */
record FlatValue(
    List<LaneBinding> slots,
    int exactSize,
    MethodHandle pack,
    MethodHandle unpack,
    MethodHandle widen) {}
