package dev.netcode.testkit;

import static dev.netcode.report.Outcome.ADOPT;
import static dev.netcode.report.Outcome.KEEP;
import static dev.netcode.report.Outcome.NONE;
import static dev.netcode.report.Outcome.REPLAY;
import static dev.netcode.report.Outcome.RESET;
import static dev.netcode.testkit.MatchAssertions.assertThat;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.report.Correction;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import dev.netcode.testkit.Sled.Pull;
import dev.netcode.testkit.network.Direction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which path ran, as the listener says, and which inputs were replayed, as the motor saw. */
class ReconciliationTest {
  private record Call(long tick, Pull input, Sled from) {}

  /** A tick's report, with the motor's calls for ticks that it had simulated before. */
  private record Tick(TickReport report, List<Call> replays, Sled shown, Sled authoritative) {}

  private final Map<Long, Pull> firstInputs = new HashMap<>();
  private final List<Call> replays = new ArrayList<>();
  private final List<Tick> ticks = new ArrayList<>();
  private Match<Pull> match;
  private MatchClient<Pull> client;

  @BeforeEach
  void joinWithAWatchedMotor() {
    Game<Pull> watched =
        Sled.game(
            () ->
                (sled, pull, step) -> {
                  if (firstInputs.putIfAbsent(step.tick(), pull) != null) {
                    replays.add(new Call(step.tick(), pull, sled));
                  }
                  return Sled.MOTOR.simulate(sled, pull, step);
                });
    match = Match.start(Sled.server(Sled.GAME), 3);
    client =
        match.join(GameClient.builder(watched).historyTicks(30).onTick(this::note), Sled.ROUTE);
    client.play((view, seconds) -> new Pull((int) (view.tick() % 7), false));
    match.run(ofSeconds(2));
    client.forgetOutcomes();
    ticks.clear();
  }

  private void note(TickReport report) {
    EntityView<Sled> sled = client.game().controlled(Sled.class);
    ticks.add(new Tick(report, List.copyOf(replays), sled.simulated(), sled.authoritative()));
    replays.clear();
  }

  @AfterEach
  void close() {
    match.close();
  }

  @Test
  void anErrorWithinToleranceIsKept() {
    Sled.shoveAll(match, 0.04f);
    match.run(ofSeconds(1));

    assertThat(client).hasOnlyOutcomes(KEEP).hasNoCorrections();
    assertThat(ticks).flatMap(Tick::replays).isEmpty();
    assertThat(client.game().controlled(Sled.class).simulated().position().z()).isZero();
    assertThat(match).converges();
  }

  @Test
  void anErrorOutsideToleranceTakesTheReplayPathOnce() {
    Sled.shoveAll(match, 0.06f);
    match.run(ofSeconds(1));

    assertThat(path()).containsSubsequence(KEEP, REPLAY, KEEP).hasSize(3);
    TickReport report = only(REPLAY).report();
    assertThat((float) report.correction()).isEqualTo(0.06f);
    assertThat(report.corrections().get(0).cause()).isEqualTo(Correction.Cause.SERVER_CHANGE);
    assertThat(report.corrections().get(0).fields())
        .map(Correction.Field::name)
        .containsExactly("position");
  }

  @Test
  void aReplayRunsTheStoredInputsAfterTheServersTickFromTheServersState() {
    Sled.shoveAll(match, 1);
    match.run(ofSeconds(1));

    Tick tick = only(REPLAY);
    long serverTick = tick.report().serverTick();
    assertReplayedExactlyWhatFollows(tick);
    assertThat(tick.replays().get(0).from())
        .isEqualTo(
            match.stateAt(serverTick, client.game().controlled(Sled.class).id(), Sled.class));
    assertThat(tick.report().firstReplayedTick()).isEqualTo(serverTick + 1);
    assertThat(client).lastReplayed(serverTick + 1, tick.report().inputTick());
  }

  @Test
  void anOverrunResetsThenAdoptsThenReplaysThenKeeps() {
    Sled.overrun(match, client);

    assertThat(path()).containsExactly(KEEP, RESET, ADOPT, REPLAY, KEEP);
    TickReport reset = only(RESET).report();
    assertThat(reset.inputTick() - reset.serverTick()).isGreaterThanOrEqualTo(30);
    assertThat(reset.misses()).isOne();
    // The first snapshot that the refilled rings cover.
    assertThat(only(REPLAY).report().serverTick() - reset.inputTick()).isBetween(1L, 4L);
  }

  @Test
  void resetAndAdoptTakeTheServersStateAndReplayNothing() {
    Sled.overrun(match, client);

    assertThat(ticks)
        .filteredOn(tick -> List.of(RESET, ADOPT).contains(tick.report().outcome()))
        .hasSizeGreaterThan(5)
        .allSatisfy(
            tick -> {
              assertThat(tick.replays()).isEmpty();
              assertThat(tick.shown()).isEqualTo(tick.authoritative());
            });
    assertReplayedExactlyWhatFollows(only(REPLAY));
  }

  @Test
  void theFirstCoveredSnapshotAfterAResetReplaysEvenIfNothingDiffers() {
    client.hold(new Pull(0, false));
    match.run(ofSeconds(1));
    Sled.overrun(match, client);

    assertThat(only(REPLAY).report().correction()).isZero();
  }

  @Test
  void aResetLeavesTheInputsOnTheirWayAlone() {
    long missed = match.world().players().get(0).stats().inputsMissed();
    Sled.overrun(match, client);

    assertThat(client).hasOutcomes(RESET);
    assertThat(match.world().players().get(0).stats().inputsMissed()).isEqualTo(missed);
  }

  @Test
  void aStallThatPutsTheServerAheadResets() {
    client.stall(ofMillis(400));
    match.run(ofSeconds(2));

    assertThat(path()).containsExactly(RESET, ADOPT, REPLAY, KEEP);
  }

  @Test
  void anOutageLongerThanTheHistoryIsNoOverrun() {
    client.cut(Direction.DOWN, ofSeconds(1));
    match.run(ofSeconds(2));

    assertThat(client).hasOnlyOutcomes(KEEP);
  }

  @Test
  void aSnapshotThatWasOvertakenIsIgnored() {
    client.setRoute(
        Sled.ROUTE.withDown(link -> link.withReordering(0.3, ofMillis(90)).withDuplication(0.3)));
    match.run(ofSeconds(3));

    assertThat(
            ticks.stream()
                .map(Tick::report)
                .filter(report -> report.outcome() != NONE)
                .map(TickReport::serverTick))
        .hasSizeBetween(40, 80)
        .isSorted()
        .doesNotHaveDuplicates();
  }

  private void assertReplayedExactlyWhatFollows(Tick tick) {
    TickReport report = tick.report();
    assertThat(tick.replays())
        .hasSizeGreaterThan(5)
        .allSatisfy(call -> assertThat(call.input()).isEqualTo(firstInputs.get(call.tick())))
        .map(Call::tick)
        .isEqualTo(
            LongStream.rangeClosed(report.serverTick() + 1, report.inputTick()).boxed().toList());
  }

  private Tick only(Outcome outcome) {
    List<Tick> found = ticks.stream().filter(tick -> tick.report().outcome() == outcome).toList();
    assertThat(found).hasSize(1);
    return found.get(0);
  }

  /** Returns the outcomes in order, each run of them once. */
  private List<Outcome> path() {
    List<Outcome> path = new ArrayList<>();
    for (Tick tick : ticks) {
      Outcome outcome = tick.report().outcome();
      if (outcome != NONE && (path.isEmpty() || path.get(path.size() - 1) != outcome)) {
        path.add(outcome);
      }
    }
    return path;
  }
}
