package dev.netcode.arena.rules;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RulesTest {
  private static final Route SLOW = Route.roundTrip(ofMillis(150));
  private static final Vec2 EAST = new Vec2(1, 0);
  private static final Controls IDLE = Rules.GAME.blankInput();

  private final Match<Controls> match = Match.start(Rules.server(), 1);
  private final List<String> chat = new ArrayList<>();
  private double largestCorrection;
  private final MatchClient<Controls> ada =
      match.join(
          GameClient.builder(Rules.GAME)
              .onTick(tick -> largestCorrection = Math.max(largestCorrection, tick.correction()))
              .onMessage(
                  Chat.Line.class, line -> chat.add(line.subject().name() + " " + line.text())),
          SLOW);

  @AfterEach
  void closeWithoutFaults() {
    match.close();
    assertThat(match.server().stats().faults()).isZero();
  }

  @Test
  void aDashIsPredictedExactlyAndEndsAtAWall() {
    ServerEntity<Fighter> fighter = enter(ada, "Ada", new Vec2(6.5f, 0));

    press(ada, new Controls(EAST, 0, false, false, true));
    match.run(ofSeconds(1));

    assertThat(fighter.state().position().x()).isCloseTo(10.1f - Fighter.RADIUS, within(0.001f));
    assertThat(largestCorrection).isZero();
  }

  @Test
  void aRocketShowsAtOnceAndItsKnockbackIsPredicted() {
    ServerEntity<Fighter> fighter = enter(ada, "Ada", new Vec2(9, 0));

    press(ada, new Controls(Vec2.ZERO, 0, false, true, false));
    match.run(ofMillis(40));
    assertThat(ada.game().entities(Rocket.class)).hasSize(1);
    assertThat(match.world().entities(Rocket.class)).isEmpty();
    match.run(ofSeconds(1));

    assertThat(fighter.state().position().x()).isLessThan(8);
    assertThat(fighter.state().health()).isBetween(80, 99);
    assertThat(fighter.state().gear().rockets()).isEqualTo(2);
    assertThat(largestCorrection).isZero();
  }

  @Test
  void theGunHitsARunnerWhereTheShooterSawThem() {
    MatchClient<Controls> bob = match.join(SLOW);
    ServerEntity<Fighter> runner = enter(bob, "Bob", new Vec2(-5, 7));
    ServerEntity<Fighter> shooter = enter(ada, "Ada", new Vec2(-3, 3));
    bob.hold(new Controls(EAST.times(-1), 0, false, false, false));
    match.run(ofMillis(600));

    Vec2 seen = ada.game().find(runner.id(), Fighter.class).rendered().position();
    assertThat(seen.distance(runner.state().position())).isGreaterThan(Fighter.RADIUS);
    float aim = seen.minus(shooter.state().position()).radians();
    press(ada, new Controls(Vec2.ZERO, aim, true, false, false));
    match.run(ofMillis(500));

    assertThat(runner.state().health()).isEqualTo(Fighter.FULL_HEALTH - Combat.GUN_DAMAGE);
  }

  @Test
  void aWallStopsShotsAndBlasts() {
    ServerEntity<Fighter> hidden = enter(match.join(SLOW), "Bob", new Vec2(11.5f, 0));
    enter(ada, "Ada", new Vec2(6, 0));

    ada.hold(new Controls(Vec2.ZERO, 0, true, true, false));
    match.run(ofSeconds(2));

    assertThat(hidden.state().health()).isEqualTo(Fighter.FULL_HEALTH);
    assertThat(hidden.state().position()).isEqualTo(new Vec2(11.5f, 0));
  }

  @Test
  void aKillIsScoredAndTheVictimRespawns() {
    ServerEntity<Fighter> victim = enter(match.join(SLOW), "Bob", new Vec2(3, 3));
    enter(ada, "Ada", new Vec2(-3, 3));

    ada.hold(new Controls(Vec2.ZERO, 0, true, false, false));
    match.runUntil(() -> !victim.state().isAlive(), ofSeconds(3));
    match.runUntil(() -> victim.state().isAlive(), ofSeconds(3));

    assertThat(victim.state().position()).isIn(Level.SPAWNS);
    assertThat(ada.game().entities(Fighter.class))
        .map(fighter -> fighter.rendered().profile())
        .containsExactly(new Fighter.Profile("Bob", 0, 0, 1), new Fighter.Profile("Ada", 1, 1, 0));
    assertThat(chat).endsWith("Ada got Bob");
  }

  @Test
  void thePlatformCarriesItsRiderOverLavaThatBurnsASwimmer() {
    ServerEntity<Fighter> swimmer = enter(match.join(SLOW), "Bob", new Vec2(3, 3));
    ServerEntity<Fighter> rider = enter(ada, "Ada", new Vec2(-3, 3));
    place(swimmer, new Vec2(0, 1.8f));
    place(rider, match.world().entities(Platform.class).get(0).state().position());
    match.run(ofSeconds(1));
    Vec2 boarded = rider.state().position();
    largestCorrection = 0;
    match.run(ofSeconds(2));

    assertThat(rider.state().position().distance(boarded)).isGreaterThan(1);
    assertThat(rider.state().health()).isEqualTo(Fighter.FULL_HEALTH);
    assertThat(largestCorrection).isZero();
    Vec2 deck = ada.game().entities(Platform.class).get(0).rendered().position();
    assertThat(ada.game().controlled(Fighter.class).rendered().position().distance(deck))
        .isLessThan(0.01f);
    assertThat(chat).endsWith("Bob burned up");
  }

  @Test
  void aPickupGoesToOneOfTwoAndComesBack() {
    ServerEntity<Fighter> first = enter(ada, "Ada", new Vec2(13, 0));
    ServerEntity<Fighter> second = enter(match.join(SLOW), "Bob", new Vec2(13, 0));
    first.set(first.state().withHealth(60));
    second.set(second.state().withHealth(10));

    match.run(ofSeconds(9));
    assertThat(List.of(first.state().health(), second.state().health())).containsExactly(100, 10);
    match.run(ofSeconds(2));
    assertThat(second.state().health()).isEqualTo(60);
  }

  @Test
  void namesAndChatAreOneLineAndAFloodIsDropped() {
    enter(ada, " \n", new Vec2(3, 3));
    ada.game().send(new Referee.Join("Twin"));
    ada.game().send(new Chat.Say("good\nluck"));
    ada.game().send(new Chat.Say("spam"));
    match.run(ofSeconds(1));

    assertThat(chat).containsExactly("Player 1 joined", "Player 1 good luck");
  }

  @Test
  void roundsFollowEachOtherUntilADrainLetsOneEnd() {
    ServerEntity<Fighter> fighter = enter(ada, "Ada", new Vec2(3, 3));
    ServerEntity<Round> round = match.world().entities(Round.class).get(0);
    fighter.set(fighter.state().with(fighter.state().profile().plus(5, 2)));
    round.set(new Round(match.world().tick()));
    match.run(ofSeconds(6));
    assertThat(fighter.state().profile().kills()).isZero();
    assertThat(Referee.isRoundOver(match.world())).isFalse();

    match.server().drain();
    round.set(new Round(match.world().tick() + Rules.TICK_RATE));
    match.run(ofSeconds(5));
    assertThat(ada.game().disconnect()).isNull();
    match.run(ofSeconds(2));
    assertThat(ada.game().disconnect().detail()).isEqualTo("The match is over.");
  }

  @Test
  void botsBrawlOverALossyLinkAndStayOutOfTheWalls() {
    for (int index = 0; index < 5; index++) {
      Pilot pilot = new Pilot(index);
      MatchClient<Controls> bot = match.join(SLOW.withLoss(0.05).withJitter(ofMillis(20)));
      bot.play((view, seconds) -> pilot.steer(view)).game().send(new Referee.Join(""));
    }
    for (int step = 0; step < 200; step++) {
      match.run(ofMillis(100));
      for (ServerEntity<Fighter> fighter : match.world().entities(Fighter.class)) {
        Vec2 at = fighter.state().position();
        assertThat(Level.FLOOR.contains(at)).isTrue();
        assertThat(Level.WALLS).allMatch(wall -> wall.nearestTo(at).distance(at) > 0.44f);
      }
    }

    List<EntityView<Fighter>> seen = ada.game().entities(Fighter.class);
    assertThat(seen.stream().mapToInt(each -> each.rendered().profile().kills()).sum())
        .isGreaterThan(2);
  }

  private ServerEntity<Fighter> enter(MatchClient<Controls> client, String name, Vec2 position) {
    client.game().send(new Referee.Join(name));
    match.runUntil(() -> client.game().controlled(Fighter.class) != null, ofSeconds(3));
    ServerEntity<Fighter> fighter =
        match.world().find(client.game().controlled(Fighter.class).id(), Fighter.class);
    place(fighter, position);
    match.run(ofSeconds(2));
    largestCorrection = 0;
    return fighter;
  }

  private static void place(ServerEntity<Fighter> fighter, Vec2 position) {
    fighter.teleport(Fighter.fresh(position, fighter.state().profile()));
  }

  /** Gives the controls for one frame. */
  private static void press(MatchClient<Controls> client, Controls controls) {
    Iterator<Controls> once = List.of(controls).iterator();
    client.play((view, seconds) -> once.hasNext() ? once.next() : IDLE);
  }
}
