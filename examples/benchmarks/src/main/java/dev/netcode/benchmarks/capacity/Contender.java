package dev.netcode.benchmarks.capacity;

import java.io.IOException;
import java.util.List;

/** A server on loopback that ticks on threads of its own until it is closed. */
interface Contender extends AutoCloseable {
  /** Returns the arguments with which {@link CrowdProcess} runs this server's clients. */
  List<Object> crowdArguments();

  /** Returns the ticks so far. Any thread may call this. */
  long ticks();

  @Override
  void close() throws IOException;
}
