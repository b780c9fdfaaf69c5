package dev.netcode.testkit.sweep;

import java.util.List;

/**
 * What a sweep found.
 *
 * @param seeds how many seeds ran, without those that a failed assumption skipped
 * @param failures those that failed, in order of seed
 */
public record SweepResult(int seeds, List<SweepFailure> failures) {}
