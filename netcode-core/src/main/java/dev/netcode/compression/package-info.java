/**
 * Compresses an entity's {@linkplain dev.netcode.schema row of lanes} against its
 * <em>baselines</em>, which are up to four of its earlier rows that the client holds. Start from
 * {@link dev.netcode.compression.TrajectoryCoder}, which codes the fields that move steadily, and
 * {@link dev.netcode.compression.RowCoder}, which codes the rest. Decoding uses only integers.
 * docs/internals/protocol-rows.md specifies the bits.
 *
 * <ul>
 *   <li>A <em>model</em> is a set of weights that forecasts from the baselines whether a lane
 *       changes, by how much, and with what spread. There is one for each lane, <em>group</em> (a
 *       class of baseline ages) and <em>regime</em> (at rest, just stopped, or one of eight ways to
 *       accelerate).
 *   <li>A <em>codebook</em> holds the models that both ends use. It starts with built-in ones, the
 *       <em>priors</em>. The server's {@link dev.netcode.compression.CodebookLearner} trains better
 *       ones.
 *   <li>A <em>quiet lane</em> is one that the codebook expects to change seldom. While its two
 *       newest baselines are equal it is <em>asleep</em> and costs no bits; if it then changes, it
 *       <em>wakes</em>. All other lanes are <em>active</em>, and <em>rank</em> numbers them in
 *       order.
 *   <li>A <em>repeat</em> is an active lane that did not change. <em>Surprise</em> measures how
 *       wrong the forecasts have been so far in the row. Both affect the forecasts of later lanes.
 *   <li>A change is coded as a <em>cell</em>, a range of values near the forecast, and its place in
 *       that cell. Where no model applies it is a <em>literal</em>, a plain {@link
 *       dev.netcode.bits.DeltaCode}.
 * </ul>
 */
@NullMarked
package dev.netcode.compression;

import org.jspecify.annotations.NullMarked;
