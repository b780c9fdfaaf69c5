/**
 * Reading and writing bits. Start from {@link dev.netcode.bits.BitWriter} and {@link
 * dev.netcode.bits.BitReader}. The arithmetic coder spends fractions of a bit on likely symbols.
 * What it makes of one run of symbols is called a <em>word</em>.
 */
@NullMarked
package dev.netcode.bits;

import org.jspecify.annotations.NullMarked;
