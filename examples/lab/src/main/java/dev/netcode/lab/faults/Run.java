package dev.netcode.lab.faults;

import org.jspecify.annotations.Nullable;

/**
 * One scenario, played.
 *
 * @param failure the condition that did not hold, or null if all did
 */
record Run(Scenario scenario, Trace trace, @Nullable String failure) {}
