package dev.netcode.testkit.state;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.InputScript;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.motor.MotorCheck;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The motor check, input scripts and reports take sealed types, sets, maps, optionals and UUIDs.
 */
class NestedTypesInToolsTest {
  sealed interface Order {}

  record Wait() implements Order {}

  record Follow(UUID leader) implements Order {}

  record Say(@MaxLength(value = 2, each = 3) List<String> words) implements Order {}

  record Move(
      Order order,
      Optional<DayOfWeek> day,
      @MaxLength(3) Set<DayOfWeek> days,
      @MaxLength(2) Map<DayOfWeek, Byte> hours) {}

  record Clerk(
      long hash,
      Order order,
      Optional<DayOfWeek> day,
      @MaxLength(7) Set<DayOfWeek> days,
      @OwnerOnly @MaxLength(value = 8, each = 12) Map<String, Integer> hours) {
    static final Clerk START =
        new Clerk(
            0,
            new Wait(),
            Optional.empty(),
            Set.of(DayOfWeek.SUNDAY, DayOfWeek.MONDAY, DayOfWeek.FRIDAY),
            Map.of());

    /** Its result depends on the order of a set and a map, which it builds in no order. */
    Clerk simulate(Move move, Step step) {
      long mixed = hash;
      for (DayOfWeek each : days) {
        mixed = mixed * 31 + each.getValue();
      }
      for (int each : hours.values()) {
        mixed = mixed * 31 + each;
      }
      Map<String, Integer> worked = new HashMap<>(hours);
      move.hours().forEach((when, count) -> worked.merge(when.name(), (int) count, Integer::sum));
      return new Clerk(mixed, move.order(), move.day(), new HashSet<>(move.days()), worked);
    }
  }

  private static final Game<Move> GAME =
      Game.builder("office", Move.class).entity(Clerk.class, () -> Clerk::simulate).build();
  private static final List<Move> MOVES =
      List.of(
          new Move(
              new Follow(new UUID(-1, 7)),
              Optional.of(DayOfWeek.FRIDAY),
              Set.of(DayOfWeek.SUNDAY, DayOfWeek.TUESDAY),
              Map.of()),
          new Move(
              new Say(List.of("hi", "é")),
              Optional.empty(),
              Set.of(),
              Map.of(DayOfWeek.SUNDAY, (byte) 3, DayOfWeek.MONDAY, (byte) -1)));

  @TempDir Path folder;

  @Test
  void aMotorMayLoopOverTheSetsAndMapsOfItsState() {
    Path trace = folder.resolve("trace");
    MotorCheck.of(GAME, Clerk.START).ticks(300).saveTrace(trace);
    MotorCheck.verifyTrace(GAME, trace);
    assertThat(trace).isNotEmptyFile();
  }

  static Stream<Predicate<Move>> rareInputs() {
    return Stream.of(
        move ->
            move.order() instanceof Follow follow && follow.leader().getMostSignificantBits() < 0,
        move ->
            move.order() instanceof Say say
                && say.words().size() == 2
                && say.words().get(1).length() == 3,
        move -> move.day().equals(Optional.of(DayOfWeek.SATURDAY)),
        move -> move.days().size() == 3,
        move -> move.hours().size() == 2 && move.hours().containsKey(DayOfWeek.SUNDAY));
  }

  @ParameterizedTest
  @MethodSource("rareInputs")
  void theMotorCheckFindsAnImpurityThatOneShapeOfInputSetsOff(Predicate<Move> trigger) {
    long[] calls = {0};
    Game<Move> impure =
        Game.builder("office", Move.class)
            .entity(
                Clerk.class,
                () ->
                    (clerk, move, step) ->
                        trigger.test(move)
                            ? new Clerk(
                                ++calls[0], clerk.order(), clerk.day(), clerk.days(), clerk.hours())
                            : clerk)
            .build();
    assertThat(MotorCheck.of(impure, Clerk.START).findProblem().orElseThrow().toString())
        .contains("hash");
  }

  @Test
  void aSavedScriptPlaysWithoutCorrections() throws IOException {
    Path file = folder.resolve("script");
    InputScript.builder(GAME).hold(MOVES.get(0), 20).hold(MOVES.get(1), 20).build().save(file);
    InputScript<Move> script = InputScript.load(GAME, file);
    assertThat(script.inputs().subList(19, 21)).isEqualTo(MOVES);
    try (Match<Move> match = Match.start(server(), 1)) {
      MatchClient<Move> client = match.join(Route.roundTrip(ofMillis(80)));
      match.run(ofSeconds(1));
      client.play(script);
      match.run(ofSeconds(2));
      assertThat(client.game().controlled(Clerk.class).authoritative().hours())
          .containsExactly(Map.entry("MONDAY", -20), Map.entry("SUNDAY", 60));
      assertThat(client.game().stats().corrections()).isZero();
    }
  }

  @Test
  void aReportNamesTheFieldsThatWereCorrected() throws IOException {
    Path file = folder.resolve("report.html");
    try (Match<Move> match = Match.builder(server()).observe(Report.to(file)).start()) {
      match.join(Route.roundTrip(ofMillis(80))).hold(MOVES.get(0));
      match.run(ofSeconds(1));
      match
          .world()
          .entities(Clerk.class)
          .get(0)
          .set(new Clerk(0, new Wait(), Optional.empty(), Set.of(), Map.of("overtime", 9)));
      match.run(ofSeconds(1));
    }
    assertThat(Files.readString(file)).contains("\"hours\"", "overtime");
  }

  private static GameServerBuilder<Move> server() {
    return GameServer.builder(GAME).onJoin(player -> player.spawn(Clerk.START));
  }
}
