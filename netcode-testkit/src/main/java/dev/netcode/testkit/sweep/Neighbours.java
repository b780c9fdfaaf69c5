package dev.netcode.testkit.sweep;

import dev.netcode.field.Axis;
import dev.netcode.game.Game;
import dev.netcode.server.GameHost;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.HostedMatch;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchHost;
import dev.netcode.testkit.MatchObserver;
import dev.netcode.testkit.MatchWatch;
import dev.netcode.testkit.network.Route;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.SplittableRandom;

/**
 * A host for a trial's match, on which matches of another game open and end while that one plays.
 */
final class Neighbours<I> implements MatchObserver<I> {
  private static final int MAX_OPEN = 2;

  final MatchHost host;

  private final Game<Push> game =
      Game.builder("neighbour", Push.class)
          .tickRate(20)
          .entity(
              Slider.class,
              () -> (slider, push, step) -> new Slider(slider.x() + push.force() * step.dt()))
          .build();
  private final SplittableRandom random;
  private final ArrayDeque<String> open = new ArrayDeque<>();
  private long nextChangeNanos;
  private int opened;

  Neighbours(long seed) {
    random = new SplittableRandom(seed).split();
    host =
        MatchHost.start(
            GameHost.builder().onDemand(match -> server()).endWhenEmpty(Duration.ofMillis(500)),
            seed);
    // These end at once, but first they move the trial's match to another part of the tick
    // interval.
    for (int left = random.nextInt(8); left > 0; left--) {
      host.gameHost().open("idle-" + left, server()).endWhenEmpty(Duration.ZERO);
    }
  }

  @Override
  public void frameEnded(MatchClient<I> client, I input) {
    long nowNanos = host.network().nowNanos();
    if (nowNanos >= nextChangeNanos) {
      nextChangeNanos = nowNanos + random.nextLong(100_000_000, 2_000_000_000);
      if (open.size() == MAX_OPEN) {
        end(open.removeFirst());
      } else {
        open.addLast("neighbour-" + opened++);
        match(open.getLast()).join(Route.LTE).frameRate(20).hold(new Push(1));
      }
    }
  }

  private void end(String name) {
    HostedMatch hosted = host.gameHost().find(name);
    int way = random.nextInt(3);
    if (hosted != null && way == 0) {
      hosted.close();
      return;
    }
    if (hosted != null && way == 1) {
      hosted.drain();
    }
    match(name).clients().forEach(client -> client.game().close());
  }

  /** Returns a match that stays out of the trial's report. */
  private Match<Push> match(String name) {
    MatchWatch watch = MatchWatch.open(new Unobserved());
    try (watch) {
      return host.match(name, game);
    }
  }

  private GameServerBuilder<Push> server() {
    return GameServer.builder(game).onJoin(player -> player.spawn(new Slider(0)));
  }

  record Push(@Axis float force) {}

  record Slider(float x) {}

  private static final class Unobserved implements MatchWatch.Observers {
    @Override
    public <T> MatchObserver<T> next() {
      return new MatchObserver<>() {};
    }
  }
}
