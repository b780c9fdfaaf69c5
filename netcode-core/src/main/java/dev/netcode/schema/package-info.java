/**
 * Converts a game's records to and from integers, and rounds, compares and blends them. Start from
 * {@link dev.netcode.schema.Schema}, of which there is one for each record type.
 *
 * <p>A state or an input is flattened to a <em>row</em>: a fixed number of {@code long} values.
 * Each position in the row is a {@linkplain dev.netcode.schema.Lane <em>lane</em>}, so a {@code
 * Vec3} takes three lanes. A {@linkplain dev.netcode.schema.Layout <em>layout</em>} says which
 * lanes a row has. The <em>exact</em> layout keeps every bit, the <em>shared</em> one leaves out
 * the owner-only components, and the <em>rounded</em> one also quantizes. Messages have no rows,
 * and are written straight to bits. The long strings and collections of a state are {@linkplain
 * dev.netcode.schema.BulkField <em>bulk fields</em>}, which are kept beside its rows.
 *
 * <p>A schema is a tree with a {@code Node} for each component. To add a field type, accept it in
 * {@code TreeBuilder.isBuiltIn} and make its node in {@code TreeBuilder.nodeFor}. A type that fits
 * one lane needs only a case in {@code ScalarType}, and any other needs its own {@code Node}, such
 * as {@code StringNode}. {@code FieldAnnotations} says which annotations a type may carry, and
 * {@code Blender} how its lanes interpolate. A new way to round is a {@code Quantizer}, which
 * {@code ScalarNode} chooses.
 */
@NullMarked
package dev.netcode.schema;

import org.jspecify.annotations.NullMarked;
