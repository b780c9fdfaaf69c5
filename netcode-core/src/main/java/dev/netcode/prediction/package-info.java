/**
 * Client-side prediction, and reconciliation with the server's snapshots. Start from {@link
 * dev.netcode.prediction.Reconciler}.
 */
@NullMarked
package dev.netcode.prediction;

import org.jspecify.annotations.NullMarked;
