/**
 * What the records of a game may hold, and the annotations that say how each component travels.
 *
 * <p>A component is a primitive, an enum, a {@code Vec2}, {@code Vec3} or {@code Quat}, an {@link
 * dev.netcode.field.EntityId}, another record, or a {@code String} or {@code List} with a {@link
 * dev.netcode.field.MaxLength}. A message may also hold a {@code byte[]}. None may be null. Records
 * nest at most 8 deep. At full precision a state takes at most 900 bytes and an input 128.
 *
 * <p>A component without annotations travels exactly. On a state, floats, doubles, vectors and
 * rotations blend between snapshots, and all else switches. In an input, NaN and infinity become 0
 * and a {@code Quat} is brought to length 1, whatever a client sends. Sending a message that holds
 * NaN or infinity throws {@link IllegalArgumentException}.
 */
@NullMarked
package dev.netcode.field;

import org.jspecify.annotations.NullMarked;
