package dev.netcode.testkit.sweep;

import java.util.List;

/** What a seed's faults depend on, beside the seed. */
record TrialShape(int seats, long lengthMillis) {
  List<Fault> faultsOf(long seed) {
    return FaultPicker.pick(seed, seats, lengthMillis * 4 / 5);
  }
}
