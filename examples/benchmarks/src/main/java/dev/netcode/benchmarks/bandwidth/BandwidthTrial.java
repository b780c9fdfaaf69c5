package dev.netcode.benchmarks.bandwidth;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Restless;
import dev.netcode.benchmarks.game.Runner;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.client.ClientStats;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchObserver;
import dev.netcode.testkit.network.Datagram;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.Traffic;
import dev.netcode.transport.ConnectionState;
import java.io.IOException;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;

/** One match in virtual time, counted from the join: one player who runs about and watches. */
final class BandwidthTrial implements MatchObserver<Move> {
  private static final int MIN_FRAME_RATE = 144;

  final AccuracyCheck audit;
  final DoubleSummaryStatistics viewDelayMillis = new DoubleSummaryStatistics();
  final DoubleSummaryStatistics extrapolated = new DoubleSummaryStatistics();
  Traffic down = Traffic.NONE;
  Traffic up = Traffic.NONE;
  long inputBytes;
  long snapshots;

  private final Setting setting;
  private final Match<Move> match;
  private long lastSnapshotTick = -1;

  /** What the runs that are compared have in common. */
  record Setting(MotionRecording recording, int snapshotHz, Route route, int seconds, long seed) {
    /** A tick is a recorded frame. A recording that is too slow is played faster. */
    int tickRate() {
      return snapshotHz * Math.max(1, recording.framesPerSecond() / snapshotHz);
    }
  }

  private BandwidthTrial(Setting setting, int entities, boolean acknowledgedOnly) {
    this.setting = setting;
    Game<Move> game =
        Running.game()
            .tickRate(setting.tickRate())
            .snapshotRate(setting.snapshotHz())
            .entity(BodyPose.class)
            .build();
    Playback playback = new Playback(setting.recording(), entities);
    audit = new AccuracyCheck(playback::truth);
    GameServerBuilder<Move> server =
        GameServer.builder(game)
            .onStart(playback::start)
            .onTick(playback::tick)
            .onJoin(player -> player.spawn(Runner.at(Vec3.ZERO)));
    if (acknowledgedOnly) {
      server.acknowledgedBaselinesOnly();
    }
    match = Match.builder(server).seed(setting.seed()).withoutInvariants().observe(this).start();
  }

  static BandwidthTrial run(Setting setting, int entities, boolean acknowledgedOnly)
      throws IOException {
    BandwidthTrial trial = new BandwidthTrial(setting, entities, acknowledgedOnly);
    trial.play();
    return trial;
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    GameClient<Move> game = client.game();
    audit.check(game.entities(BodyPose.class), match.nowNanos());
    if (game.state() == ConnectionState.CONNECTED) {
      ClientStats stats = game.stats();
      viewDelayMillis.accept(stats.viewDelayMillis());
      extrapolated.accept(stats.extrapolating() ? 1 : 0);
    }
  }

  private void play() throws IOException {
    try (match) {
      int frameRate = Math.max(MIN_FRAME_RATE, 2 * setting.snapshotHz());
      Restless player = new Restless(setting.seed(), frameRate);
      MatchClient<Move> client =
          match.join(setting.route()).frameRate(frameRate).play((view, seconds) -> player.next());
      client.link().observe(this::sent);
      match.run(Duration.ofSeconds(setting.seconds()));
      if (client.game().state() != ConnectionState.CONNECTED) {
        throw new IOException(
            "the client is not connected at the end; lower the loss or the delay");
      }
      if (match.server().stats().faults() + client.game().stats().malformedDatagrams() > 0) {
        throw new IllegalStateException("The match had faults, so its figures mean nothing.");
      }
      down = client.link().traffic(Direction.DOWN);
      up = client.link().traffic(Direction.UP);
      inputBytes = client.game().stats().inputBytesSent();
    }
  }

  private void sent(Datagram datagram) {
    if (datagram.direction() == Direction.DOWN) {
      long tick = match.world().tick();
      snapshots += tick == lastSnapshotTick ? 0 : 1;
      lastSnapshotTick = tick;
      datagram.arrivalNanos().ifPresent(nanos -> audit.expect(tick, nanos));
    }
  }
}
