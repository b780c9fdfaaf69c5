package dev.netcode.testkit.interaction;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.EntityView;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.game.GameFault;
import dev.netcode.game.Member;
import dev.netcode.game.WorldStep;
import dev.netcode.math.Vec2;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.interaction.Brawl.Act;
import dev.netcode.testkit.interaction.Brawl.Crate;
import dev.netcode.testkit.interaction.Brawl.Hero;
import dev.netcode.testkit.interaction.Brawl.Hit;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of a world motor, on a server with no clients unless they matter. */
class WorldMotorTest {
  private final List<GameFault> faults = new ArrayList<>();
  private final List<Object> events = new ArrayList<>();
  private Consumer<WorldStep<Act>> motor = world -> {};
  private final Match<Act> match =
      Match.builder(
              Brawl.server(Brawl.entities().world(() -> world -> motor.accept(world)))
                  .onFault(faults::add)
                  .onEvent(Hit.class, (entity, hit) -> events.add(hit)))
          .expectFaults()
          .withoutInvariants()
          .start();
  private final ServerWorld server = match.world();

  @AfterEach
  void close() {
    match.close();
  }

  private void tick(Consumer<WorldStep<Act>> once) {
    motor = once;
    long tick = server.tick();
    match.runUntil(() -> server.tick() > tick, ofSeconds(1));
    motor = world -> {};
  }

  private List<String> changed() {
    List<String> changed = new ArrayList<>();
    tick(
        world ->
            world
                .changed(Crate.class)
                .forEach(
                    member -> changed.add((member.isRemoved() ? "-" : "") + member.id().value())));
    return changed;
  }

  @Test
  void eachWriteIsVisibleAtOnce() {
    server.spawn(Crate.at(0, 0));
    server.spawn(Crate.at(1, 0));
    tick(
        world -> {
          Member<Crate> first = world.near(Crate.class, Vec2.ZERO, 2).get(0);
          first.set(Crate.at(50, 0));
          assertThat(world.near(Crate.class, new Vec2(50, 0), 1)).containsExactly(first);
          first.spawn(Crate.at(0, 1));
          world.find(new EntityId(2), Crate.class).remove();
          assertThat(world.find(new EntityId(2), Crate.class)).isNull();
          assertThat(world.entities(Crate.class))
              .extracting(Member::state)
              .containsExactly(Crate.at(50, 0), Crate.at(0, 1));
          assertThat(world.near(Crate.class, Vec2.ZERO, 2))
              .extracting(Member::state)
              .containsExactly(Crate.at(0, 1));
        });

    assertThat(faults).isEmpty();
    assertThat(server.entities(Crate.class))
        .extracting(Entity::state)
        .containsExactly(Crate.at(50, 0), Crate.at(0, 1));
  }

  @Test
  void itLearnsOfEveryChangeButItsOwnSets() {
    ServerEntity<Crate> first = server.spawn(Crate.at(0, 0));
    ServerEntity<Crate> second = server.spawn(Crate.at(1, 0));
    assertThat(changed()).containsExactly("1", "2");
    tick(world -> world.entities(Crate.class).get(0).set(Crate.at(5, 5)));
    second.set(Crate.at(1, 0));
    assertThat(changed()).isEmpty();

    first.set(Crate.at(6, 6));
    second.remove();
    server.spawn(Crate.at(2, 0));
    assertThat(changed()).containsExactly("-2", "1", "3");
  }

  @Test
  void aThrowLosesTheTicksWritesAndThenEverythingHasChanged() {
    IntStream.range(0, 3).forEach(index -> server.spawn(Crate.at(index, 0)));
    changed();
    tick(
        world -> {
          List<Member<Crate>> crates = world.entities(Crate.class);
          crates.get(0).set(Crate.at(9, 9));
          crates.get(0).emit(new Hit(EntityId.NONE));
          crates.get(0).spawn(Crate.at(7, 7));
          crates.get(1).remove();
          throw new IllegalStateException("boom");
        });

    assertThat(faults)
        .singleElement()
        .satisfies(fault -> assertThat(fault).hasMessageContainingAll("World motor 1", "boom"));
    assertThat(events).isEmpty();
    assertThat(server.near(Crate.class, Vec2.ZERO, 100))
        .extracting(Entity::state)
        .containsExactly(Crate.at(0, 0), Crate.at(1, 0), Crate.at(2, 0));
    assertThat(changed()).containsExactly("1", "2", "3");
  }

  @Test
  void anInvalidStateFaultsOnlyItsOwnEntity() {
    server.spawn(Crate.at(0, 0));
    server.spawn(Crate.at(1, 0));
    changed();
    tick(
        world ->
            world
                .entities(Crate.class)
                .forEach(crate -> crate.set(Crate.at(1 / crate.state().position().x(), 3))));

    assertThat(server.entities(Crate.class))
        .extracting(Entity::state)
        .containsExactly(Crate.at(0, 0), Crate.at(1, 3));
    assertThat(faults)
        .singleElement()
        .satisfies(fault -> assertThat(fault).hasMessageContainingAll("Crate 1", "position.x"));
    assertThat(changed()).containsExactly("1");
  }

  @Test
  void aMemberRefusesToBeChangedOutsideAMotor() {
    server.spawn(Crate.at(0, 0));
    List<Member<Crate>> kept = new ArrayList<>();
    tick(world -> kept.addAll(world.entities(Crate.class)));

    assertThatThrownBy(() -> kept.get(0).set(Crate.at(1, 1))).hasMessageContaining("only inside");
  }

  @Test
  void aShuffledOrderFavoursNobody() {
    IntStream.range(0, 3).forEach(index -> server.spawn(Crate.at(index, 0)));
    int[] wins = new int[3];
    for (int round = 0; round < 600; round++) {
      tick(world -> wins[(int) world.shuffled(Crate.class).get(0).id().value() - 1]++);
    }

    assertThat(IntStream.of(wins)).allMatch(count -> count > 160);
  }

  @Test
  void aBotHoldsItsInputAndPressesOnce() {
    ServerEntity<Hero> bot = server.spawn(Hero.at(0, 0));
    bot.setInput(new Act(new Vec2(5, 0), true, false, Vec2.ZERO));
    List<Act> inputs = new ArrayList<>();
    for (int round = 0; round < 2; round++) {
      tick(world -> inputs.add(world.input(world.entities(Hero.class).get(0))));
    }

    assertThat(inputs)
        .containsExactly(new Act(new Vec2(1, 0), true, false, Vec2.ZERO), Act.walk(1));
    assertThat(bot.state().position().x()).isCloseTo(2 * Brawl.SPEED / 60, within(1e-6f));
    assertThat(server.players()).isEmpty();
    assertThatThrownBy(() -> bot.setInput(Crate.at(0, 0))).hasMessageContaining("Give a Act");
    assertThatThrownBy(() -> server.spawn(Crate.at(0, 0)).setInput(Act.IDLE))
        .hasMessageContaining("takes no input");
    match.join(Route.PERFECT);
    match.run(ofSeconds(1));
    server.players().get(0).control(bot);
    assertThatThrownBy(() -> bot.setInput(Act.IDLE)).hasMessageContaining("controlled by player 1");
  }

  @Test
  void aSpawnIsPredictedAndKeepsItsView() {
    motor =
        world ->
            world.entities(Hero.class).stream()
                .filter(hero -> world.input(hero).use())
                .forEach(hero -> hero.spawn(Crate.at(hero.random().nextFloat(), 0)));
    MatchClient<Act> client = match.join(Brawl.LINK);
    match.run(ofSeconds(2));
    Brawl.press(client, Act.USE, Act.IDLE);
    match.run(ofMillis(50));
    EntityView<Crate> view = client.game().entities(Crate.class).get(0);
    match.run(ofSeconds(1));

    assertThat(client.game().entities(Crate.class)).containsExactly(view);
    assertThat(view.id()).isEqualTo(server.entities(Crate.class).get(0).id());
    assertThat(client.game().stats().corrections()).isZero();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void aQueryByDistanceAgreesWithAScan(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    float size = (float) StrictMath.pow(1000, (double) seed - 2);
    Supplier<Crate> anywhere =
        () -> Crate.at(random.nextFloat(-size, size), random.nextFloat(-size, size));
    for (int round = 0; round < 3000; round++) {
      List<ServerEntity<Crate>> all = server.entities(Crate.class);
      switch (all.isEmpty() ? 0 : random.nextInt(5)) {
        case 0, 1 -> server.spawn(anywhere.get());
        case 2 -> all.get(random.nextInt(all.size())).remove();
        default -> all.get(random.nextInt(all.size())).set(anywhere.get());
      }
      Vec2 point = anywhere.get().position();
      float distance =
          round % 500 == 0
              ? Float.POSITIVE_INFINITY
              : size * random.nextFloat(round < 1500 ? 0.05f : 1);

      assertThat(server.near(Crate.class, point, distance))
          .isEqualTo(
              server.entities(Crate.class).stream()
                  .filter(
                      crate ->
                          StrictMath.hypot(
                                  (double) crate.state().position().x() - point.x(),
                                  (double) crate.state().position().y() - point.y())
                              <= distance)
                  .toList());
    }
    assertThatThrownBy(() -> server.near(Crate.class, Vec2.ZERO, -1))
        .hasMessageContaining("0 or more");
  }
}
