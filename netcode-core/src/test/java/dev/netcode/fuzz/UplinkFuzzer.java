package dev.netcode.fuzz;

/** A Jazzer target for all that a server decodes: hellos, acks, inputs, claims and messages. */
public final class UplinkFuzzer {
  private UplinkFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    new FuzzMatch().run(data, true);
  }
}
