package dev.netcode.benchmarks.capacity;

import java.util.List;

/** A server on loopback that ticks on threads of its own until it is closed. */
interface Contender extends AutoCloseable {
  /** Returns the arguments with which {@link CrowdProcess} runs this server's clients. */
  List<Object> crowdArguments();

  /** Returns the ticks so far. Any thread may call this. */
  long ticks();

  /** Returns the inputs that it has used so far. Any thread may call this. */
  long inputs();

  @Override
  void close();
}
