package dev.netcode.lab.faults;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.math.Vec3;
import dev.netcode.report.Correction;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchObserver;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each client of a run reported and drew. */
final class Trace implements MatchObserver<Move> {
  final List<Client> clients = new ArrayList<>();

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
      clients.get(client.index()).drew(runner.rendered().position());
    }
  }

  static final class Client {
    final int index;
    final List<TickReport> ticks = new ArrayList<>();

    /** The farthest that its own runner moved on screen from one frame to the next. */
    double largestStep;

    private @Nullable Vec3 drawn;

    Client(int index) {
      this.index = index;
    }

    long count(Outcome outcome) {
      return ticks.stream().filter(tick -> tick.outcome() == outcome).count();
    }

    List<Correction> corrections() {
      return ticks.stream().flatMap(tick -> tick.corrections().stream()).toList();
    }

    private void drew(Vec3 position) {
      largestStep = Math.max(largestStep, drawn == null ? 0 : drawn.distance(position));
      drawn = position;
    }
  }
}
