package dev.netcode.testkit.sweep;

import java.util.List;

/** What a seed's faults depend on, beside the seed. */
record TrialShape(int viewpoints, long lengthMillis) {
  List<Fault> faultsOf(long seed) {
    return FaultPicker.pick(seed, viewpoints, lengthMillis * 4 / 5);
  }
}
