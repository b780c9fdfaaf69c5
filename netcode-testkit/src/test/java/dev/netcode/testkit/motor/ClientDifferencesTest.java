package dev.netcode.testkit.motor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.field.Axis;
import dev.netcode.field.EntityId;
import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Press;
import dev.netcode.game.AutonomousMotor;
import dev.netcode.game.Entity;
import dev.netcode.game.Game;
import dev.netcode.game.Motor;
import dev.netcode.game.Step;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Motors that repeat on a server, and give another result with what a client knows. */
class ClientDifferencesTest {
  record Keys(@Axis float push, @Press boolean fire) {}

  record Hero(float x, @OwnerOnly int ammo, @OwnerOnly int shield) {
    Hero at(float newX) {
      return new Hero(newX, ammo, shield);
    }
  }

  record Shell(float x, @OwnerOnly int fuse, EntityId shooter, @MaxLength(2) List<EntityId> near) {
    Shell at(float newX) {
      return new Shell(newX, fuse, shooter, near);
    }
  }

  record Mine(@OwnerOnly int power) {}

  record Hit(EntityId by, long number) {}

  private static final Hero HERO = new Hero(0, 3, 4);
  private static final Motor<Hero, Keys> WALK =
      (hero, keys, step) -> hero.at(hero.x() + keys.push());
  private static final AutonomousMotor<Shell> REST = (shell, step) -> shell;

  @Test
  void namesAnotherPlayersHiddenFieldThoughTheCheckStartsWithOneEntity() {
    Motor<Hero, Keys> peek =
        (hero, keys, step) ->
            hero.at(
                step.entities(Hero.class).stream().mapToInt(other -> other.state().shield()).sum());
    MotorProblem problem = check(peek, REST).orElseThrow();
    assertThat(problem.cause()).isEqualTo(Cause.HIDDEN_FIELD);
    assertThat(problem.field()).isEqualTo("x");
    assertThat(problem.evidence()).contains("Hero.shield of another player");
  }

  @Test
  void namesAHiddenFieldThatIsFoundByIdAndOnlyChangesAnEvent() {
    AutonomousMotor<Shell> sniff =
        (shell, step) -> {
          Mine mine = step.find(new EntityId(2), Mine.class);
          step.emit(new Hit(shell.shooter(), mine == null ? 0 : mine.power()));
          return shell;
        };
    MotorProblem problem = check(WALK, sniff, new Mine(9)).orElseThrow();
    assertThat(problem.cause()).isEqualTo(Cause.HIDDEN_FIELD);
    assertThat(problem.field()).isEqualTo("(event) Hit.number");
    assertThat(problem.evidence()).contains("Mine.power of entity 2");
  }

  @Test
  void namesAHiddenFieldWhoseZeroMakesTheMotorThrow() {
    Motor<Hero, Keys> divide =
        (hero, keys, step) ->
            hero.at(Math.floorDiv(9, step.entities(Mine.class).get(0).state().power()));
    assertThat(check(divide, REST, new Mine(3)).orElseThrow().toString())
        .contains("Mine.power", "ArithmeticException");
  }

  @Test
  void aPlayersEntitiesMayReadEachOthersHiddenFields() {
    Motor<Hero, Keys> countFuses =
        (hero, keys, step) ->
            hero.at(
                step.entities(Shell.class).stream()
                    .map(Entity::state)
                    .filter(shell -> shell.shooter().equals(step.self()))
                    .mapToInt(Shell::fuse)
                    .sum());
    AutonomousMotor<Shell> readShooter =
        (shell, step) -> {
          Hero shooter = step.find(shell.shooter(), Hero.class);
          return shooter == null ? shell : shell.at(shell.x() + shooter.ammo());
        };
    assertThat(check(countFuses, readShooter, new Mine(1))).isEmpty();
  }

  @Test
  void whatOnlyTheServerSimulatesMayReadAnything() {
    AutonomousMotor<Mine> spy =
        (mine, step) -> new Mine(step.entities(Hero.class).get(0).state().ammo());
    var game =
        Game.builder("spy", Keys.class)
            .entity(Hero.class, () -> WALK)
            .autonomous(Mine.class, () -> spy);
    assertThat(MotorCheck.of(game.build(), HERO, new Mine(0)).ticks(50).findProblem()).isEmpty();
    game.predictEverywhere(Mine.class);
    assertThat(MotorCheck.of(game.build(), HERO, new Mine(0)).ticks(50).findProblem())
        .map(MotorProblem::cause)
        .contains(Cause.HIDDEN_FIELD);
  }

  @Test
  void namesEveryUseOfTheNumberInASpawnsId() {
    List<AutonomousMotor<Shell>> motors =
        List.of(
            (shell, step) -> shell.at(shell.x() + (float) (step.self().value() % 2)),
            (shell, step) -> shell.at(step.self().hashCode()),
            (shell, step) ->
                shell.at(
                    (float) (step.self().value() - step.entities(Shell.class).get(0).id().value())),
            (shell, step) -> shell.at(Math.signum(Math.toIntExact(step.self().value()))),
            (shell, step) -> {
              step.emit(new Hit(EntityId.NONE, step.self().value()));
              return shell;
            });
    for (AutonomousMotor<Shell> motor : motors) {
      MotorProblem problem = check(WALK, motor).orElseThrow();
      assertThat(problem.cause()).isEqualTo(Cause.PROVISIONAL_ID);
      assertThat(problem.state()).isInstanceOf(Shell.class);
      assertThat(problem.entity().value()).isBetween(2L, 100L);
    }
  }

  @Test
  void namesAParentThatUsesItsSpawnsId() {
    Motor<Hero, Keys> follow =
        (hero, keys, step) ->
            hero.at(
                (float)
                    step.entities(Shell.class).stream()
                        .mapToLong(shell -> shell.id().value() % 5)
                        .sum());
    MotorProblem problem = check(follow, REST).orElseThrow();
    assertThat(problem.cause()).isEqualTo(Cause.PROVISIONAL_ID);
    assertThat(problem.entity().value()).isEqualTo(1);
  }

  @Test
  void idsMayBeStoredComparedAndSentAndAPlayersOwnMayBeUsed() {
    AutonomousMotor<Shell> flock =
        (shell, step) -> {
          List<EntityId> older =
              step.entities(Shell.class).stream()
                  .map(Entity::id)
                  .filter(id -> id.value() < step.self().value())
                  .limit(2)
                  .toList();
          long alive =
              shell.near().stream().filter(id -> step.find(id, Shell.class) != null).count();
          step.emit(new Hit(step.self(), alive + shell.shooter().value()));
          return new Shell(shell.x() + older.size(), shell.fuse(), shell.shooter(), older);
        };
    assertThat(check(WALK, flock, HERO)).isEmpty();
  }

  /**
   * Checks a hero who fires shells that live for a few ticks, and otherwise do as they are told.
   */
  private static Optional<MotorProblem> check(
      Motor<Hero, Keys> heroes, AutonomousMotor<Shell> shells, Record... others) {
    Motor<Hero, Keys> firing =
        (hero, keys, step) -> {
          if (step.tick() % 3 == 0) {
            step.spawn(new Shell(hero.x(), 8, step.self(), List.of()));
          }
          return heroes.simulate(hero, keys, step);
        };
    Game<Keys> game =
        Game.builder("differences", Keys.class)
            .entity(Hero.class, () -> firing)
            .autonomous(
                Shell.class, () -> (shell, step) -> burn(shells.simulate(shell, step), step))
            .entity(Mine.class)
            .event(Hit.class)
            .build();
    return MotorCheck.of(game, HERO, others).ticks(200).findProblem();
  }

  private static Shell burn(Shell shell, Step step) {
    if (shell.fuse() == 0) {
      step.remove();
    }
    return new Shell(shell.x(), shell.fuse() - 1, shell.shooter(), shell.near());
  }
}
