package dev.netcode.testkit.sweep;

import java.util.List;

/**
 * What a sweep found.
 *
 * @param seeds how many seeds ran
 * @param failures those that failed, in order of seed
 */
public record SweepResult(int seeds, List<SweepFailure> failures) {}
