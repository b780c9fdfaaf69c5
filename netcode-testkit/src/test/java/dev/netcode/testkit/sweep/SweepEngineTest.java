package dev.netcode.testkit.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.netcode.game.Game;
import dev.netcode.testkit.Bot;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.network.Direction;
import dev.netcode.testkit.sweep.Walkers.Push;
import dev.netcode.transport.Admission;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SweepEngineTest {
  @TempDir Path folder;

  @Test
  void aFailureShrinksToItsCauseAndItsReproductionRepeatsIt() {
    SweepFailure failure = sweep(Walkers::playWithoutLosingTime).run().failures().get(0);

    assertThat(failure.faults()).singleElement().asString().contains("server", "a stall");
    assertThat(failure.report()).content().contains("The server lost time.");
    assertThat(failure.describe()).contains(String.valueOf(failure.report()));
    assertThat(sweep(Walkers::playWithoutLosingTime).only(failure.reproduction()).run().failures())
        .extracting(SweepFailure::describe)
        .containsExactly(failure.describe());
    assertThat(
            sweep(Walkers::playWithoutLosingTime).only(failure.seed() + " : NONE").run().failures())
        .isEmpty();
  }

  @Test
  void shrinkingDoesNotSwapOneBugForAnother() {
    Sweep.Test twoBugs =
        trial ->
            trial.play(
                Walkers.server()
                    .onLeave(
                        (player, why) -> {
                          throw new IllegalStateException("Broken when one leaves.");
                        })
                    .onTick(
                        world -> {
                          if (world.tick() == 170) {
                            throw new IllegalStateException("Broken near the end.");
                          }
                        }),
                Walkers::pace);
    List<SweepFailure> whole = sweep(twoBugs).shrinkFirst(0).run().failures();
    List<SweepFailure> shrunk = sweep(twoBugs).shrinkFirst(whole.size()).run().failures();

    assertThat(whole).map(SweepEngineTest::rootMessage).contains("Broken when one leaves.");
    assertThat(shrunk)
        .map(SweepEngineTest::rootMessage)
        .isEqualTo(whole.stream().map(SweepEngineTest::rootMessage).toList());
  }

  @Test
  void aMotorWithHiddenStateFailsUnlessAllowed() {
    Game<Push> limping =
        Walkers.game(
            () -> {
              int[] steps = {0};
              return (walker, push, step) ->
                  ++steps[0] % 7 == 0 ? walker : Walkers.walk(walker, push, step);
            });

    assertThat(sweep(trial -> trial.play(Walkers.server(limping), Walkers::pace)).run().failures())
        .hasSizeGreaterThan(6)
        .map(SweepFailure::describe)
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains(
                        "two results for the same state and input",
                        "wrong in position",
                        "MotorCheck"));
    assertThat(
            sweep(trial -> trial.allowInexactMotors().play(Walkers.server(limping), Walkers::pace))
                .run()
                .failures())
        .isEmpty();
  }

  @Test
  void aBotThatThrowsIsNamedWithItsClientAndTick() {
    Bot<Push> broken =
        (view, seconds) -> {
          throw new IllegalStateException("No target.");
        };

    assertThat(firstFailure(trial -> trial.play(Walkers.server(), broken)))
        .contains("The bot of client ", "No target.", "server tick");
  }

  @Test
  void aFailureThatStopsDuringShrinkingIsSaidToBeUnrepeatable() {
    AtomicInteger runs = new AtomicInteger();

    assertThat(
            firstFailure(
                trial -> {
                  trial.play(Walkers.server(), Walkers::pace);
                  assertThat(runs.incrementAndGet()).isGreaterThan(2);
                }))
        .contains("Another run of the seed went differently");
  }

  @Test
  void threadsDoNotChangeTheResult() {
    Sweep sweep = sweep(Walkers::playWithoutLosingTime).shrinkFirst(0);
    List<String> alone = sweep.run().failures().stream().map(SweepFailure::describe).toList();

    assertThat(sweep.threads(3).run().failures())
        .isNotEmpty()
        .map(SweepFailure::describe)
        .isEqualTo(alone);
  }

  @Test
  void shrinkingKeepsFaultsThatFailOnlyTogether() {
    List<Integer> all = IntStream.range(0, 23).boxed().toList();

    assertThat(Shrinker.shrink(all, some -> some.containsAll(List.of(2, 11, 22))))
        .containsExactly(2, 11, 22);
    assertThat(Shrinker.shrink(all, some -> true)).isEmpty();
  }

  @Test
  void seedsPickEveryKindOfFaultAndEndThemInTime() {
    TrialShape stage = new TrialShape(4, 10_000);
    List<Fault> faults =
        LongStream.range(0, 100).mapToObj(stage::faultsOf).flatMap(List::stream).toList();

    assertThat(faults).extracting(Fault::kind).contains(Fault.Kind.values());
    assertThat(faults).extracting(Fault::endMillis).allMatch(millis -> millis <= 8_000);
  }

  @Test
  void aMalformedDatagramFails() {
    assertThat(
            firstFailure(
                trial ->
                    trial.play(
                        Match.builder(Walkers.server()),
                        (match, seat, route) -> {
                          var client = match.join(route);
                          client.link().inject(Direction.DOWN, new byte[] {-1});
                          return client;
                        })))
        .contains("client 0 could not read 1 datagrams", "It needs no fault.");
  }

  @Test
  void clientsThatAreTurnedAwayDoNotPass() {
    Admission nobody = unused -> CompletableFuture.completedFuture(new Admission.Refuse("Shut."));

    assertThat(firstFailure(trial -> trial.play(Walkers.server().admission(nobody), Walkers::pace)))
        .contains("was disconnected. REFUSED: Shut.");
  }

  @Test
  void aTestThatPlaysNothingOrCannotBeRepeatedIsToldSo() {
    AtomicBoolean first = new AtomicBoolean(true);

    assertThat(firstFailure(trial -> {})).contains("Call trial.play");
    assertThat(
            firstFailure(
                trial -> {
                  trial.play(Walkers.server(), Walkers::pace);
                  assertThat(first.getAndSet(false)).isFalse();
                }))
        .contains("Another run of the seed went differently");
  }

  @Test
  void aBadReproductionIsNamed() {
    assertThatIllegalArgumentException()
        .isThrownBy(sweep(trial -> {}).only("17;3")::run)
        .withMessageContaining("'17;3' names no run");
    assertThatIllegalArgumentException()
        .isThrownBy(sweep(trial -> {}).only("17:999")::run)
        .withMessageContaining("not 999");
  }

  private static String rootMessage(SweepFailure failure) {
    return failure.cause().getCause().getCause().getMessage();
  }

  private String firstFailure(Sweep.Test test) {
    return sweep(test).seeds(1).run().failures().get(0).describe();
  }

  private Sweep sweep(Sweep.Test test) {
    return Sweep.of(test).seeds(12).clients(2).length(Duration.ofSeconds(3)).reportsIn(folder);
  }
}
