package dev.netcode.lab.faults;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.report.Correction;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchObserver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What each client of a run reported and drew. */
final class Trace implements MatchObserver<Move> {
  final List<Client> clients = new ArrayList<>();
  boolean converged;
  private LongSupplier clock = () -> 0;

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    clock = match::nowNanos;
  }

  @Override
  public void clientJoining(MatchClient<Move> client, GameClientBuilder<Move> builder) {
    Client traced = new Client(client.index());
    clients.add(traced);
    builder.onTick(traced.ticks::add);
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    EntityView<Runner> runner = client.game().controlled(Runner.class);
    if (runner != null) {
      clients.get(client.index()).drew(runner.rendered(), clock.getAsLong());
    }
  }

  @Override
  public void drained(Match<Move> match) {
    converged = true;
  }

  /** Returns the longest time from one frame of a client to its next. */
  Duration longestFrame() {
    return Duration.ofNanos(
        clients.stream().mapToLong(client -> client.longestFrameNanos).max().orElse(0));
  }

  static final class Client {
    final int index;
    final List<TickReport> ticks = new ArrayList<>();

    /**
     * The farthest that its own runner moved on screen in a frame, beyond what its speed explains.
     */
    double largestJump;

    private long longestFrameNanos;
    private @Nullable Runner drawn;
    private long drawnNanos;

    Client(int index) {
      this.index = index;
    }

    long count(Outcome outcome) {
      return ticks.stream().filter(tick -> tick.outcome() == outcome).count();
    }

    List<Correction> corrections() {
      return ticks.stream().flatMap(tick -> tick.corrections().stream()).toList();
    }

    private void drew(Runner runner, long nowNanos) {
      if (drawn != null) {
        long frameNanos = nowNanos - drawnNanos;
        double speed = Math.max(drawn.velocity().length(), runner.velocity().length());
        double moved = drawn.position().distance(runner.position());
        largestJump = Math.max(largestJump, moved - speed * (double) frameNanos / 1e9);
        longestFrameNanos = Math.max(longestFrameNanos, frameNanos);
      }
      drawn = runner;
      drawnNanos = nowNanos;
    }
  }
}
