package dev.netcode.benchmarks.micro;

import dev.netcode.benchmarks.game.Running;
import dev.netcode.server.Recording;
import java.io.OutputStream;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A server's tick with moving entities: not recorded, recorded, and with the executor's work. */
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class RecordingBenchmark extends Timed {
  @Param({"100", "1000"})
  int entities;

  @Param({"off", "tickOnly", "withEncoding"})
  String counted;

  private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
  private Rig rig;
  private @Nullable Recording recording;

  @Setup
  public void start() {
    rig = new Rig(Rig.server(Running.game().build(), entities));
    if (!counted.equals("off")) {
      recording = rig.server.world().record(OutputStream.nullOutputStream(), tasks::add);
    }
  }

  @Setup(Level.Invocation)
  public void encode() {
    while (!tasks.isEmpty()) {
      tasks.remove().run();
    }
  }

  @Benchmark
  public void tick() {
    rig.tick();
    if (counted.equals("withEncoding")) {
      encode();
    }
  }

  @TearDown
  public void check() {
    Rig.require(
        recording == null || (recording.isActive() && recording.bytes() > 0),
        "The recording stopped.");
  }
}
