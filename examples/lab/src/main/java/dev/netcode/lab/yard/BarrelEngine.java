package dev.netcode.lab.yard;

import dev.netcode.game.Entity;
import dev.netcode.game.Member;
import dev.netcode.game.WorldMotor;
import dev.netcode.game.WorldStep;
import dev.netcode.lab.yard.Barrels.Barrel;
import dev.netcode.lab.yard.Barrels.Limpet;
import dev.netcode.math.Vec3;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * A small physics engine that keeps its own copy of the barrels. It learns of changes only through
 * {@link WorldStep#changed}, and fails the match if its copy then differs from the world.
 */
final class BarrelEngine implements WorldMotor<Move> {
  private static final float KICK_REACH = 2;
  private static final float KICK_SPEED = 5;
  private static final float TOUCHING = 1;
  private static final int KICKS_TO_BREAK = 3;

  private final Map<Long, Copy> copies = new TreeMap<>();

  @Override
  public void simulate(WorldStep<Move> world) {
    for (Member<Barrel> member : world.changed(Barrel.class)) {
      if (member.isRemoved()) {
        copies.remove(member.id().value());
      } else {
        copies.put(member.id().value(), new Copy(member));
      }
    }
    checkCopies(world.entities(Barrel.class));
    for (Member<Runner> runner : world.entities(Runner.class)) {
      meet(world, runner);
    }
    for (Copy copy : copies.values()) {
      if (copy.predicted && !copy.state.velocity().equals(Vec3.ZERO)) {
        roll(world, copy);
      }
    }
    world.entities(Limpet.class).forEach(this::carry);
    Gremlins.strike(world, () -> copies.values().forEach(Copy::spoil));
  }

  private void checkCopies(List<Member<Barrel>> members) {

    if (members.size() != copies.size()) {
      throw new AssertionError("changed() left " + copies.keySet() + " for " + members);
    }
    for (Member<Barrel> member : members) {
      Copy copy = copies.get(member.id().value());
      if (copy == null
          || copy.member.isRemoved()
          || copy.predicted != member.isPredicted()
          || !copy.state.equals(member.state())) {
        throw new AssertionError("changed() did not list " + member);
      }
    }
  }

  /** A runner kicks a barrel that rests, and rides one that rolls. */
  private void meet(WorldStep<Move> world, Member<Runner> runner) {
    Move move = world.input(runner);
    if (move.fire()) {
      for (Entity<Barrel> seen : world.seenBy(runner, Barrel.class)) {
        Copy copy = copies.get(seen.id().value());
        if (copy != null && seen.state().position().distance(runner.state().position()) < 6) {
          kick(world, copy, Yard.onGround(move.stick()));
        }
      }
    }
    if (!runner.isPredicted()) {
      return;
    }
    for (Member<Barrel> member : world.near(Barrel.class, runner.state().position(), KICK_REACH)) {
      Runner state = runner.state();
      Barrel barrel = member.state();
      if (barrel.velocity().equals(Vec3.ZERO)) {
        if (member.isPredicted() && move.sprint()) {
          kick(
              world,
              copyOf(member),
              barrel.position().minus(state.position()).withZ(0).times(0.5f));
        }
      } else if (state.platform().isNone() && barrel.seenBy() == Team.ALL) {
        Vec3 carried = state.position().plus(barrel.velocity().times(world.dt()));
        runner.set(
            new Runner(
                carried, state.rise(), state.yaw(), member.id(), state.gear(), state.secret()));
      }
    }
  }

  private void kick(WorldStep<Move> world, Copy copy, Vec3 direction) {
    Barrel state = copy.state;
    if (state.kicks() < KICKS_TO_BREAK) {
      copy.set(
          new Barrel(
              state.position(), direction.times(KICK_SPEED), state.seenBy(), state.kicks() + 1));
    } else {
      copy.member.emit(new Barrels.Broke(state.seenBy()));
      copy.member.spawn(Pickups.Spark.at(state.position(), world));
      copy.member.remove();
      copies.remove(copy.member.id().value());
    }
  }

  private void roll(WorldStep<Move> world, Copy copy) {
    Vec3 velocity = copy.state.velocity();
    Vec3 position = copy.state.position().plus(velocity.times(world.dt()));
    Vec3 slowed = velocity.length() < 1 ? Vec3.ZERO : velocity.times(1 - 3 * world.dt());
    copy.set(copy.state.moving(position, slowed));
    for (Member<Barrel> other : world.near(Barrel.class, position, TOUCHING)) {
      if (other.isPredicted()
          && other.state().velocity().equals(Vec3.ZERO)
          && copyOf(other) != copy) {
        copyOf(other).set(other.state().moving(other.state().position(), slowed.times(0.5f)));
      }
    }
  }

  private void carry(Member<Limpet> limpet) {
    Copy barrel = copies.get(limpet.state().barrel().value());
    if (limpet.isPredicted() && barrel == null) {
      limpet.remove();
    } else if (limpet.isPredicted() && barrel != null) {
      limpet.set(new Limpet(barrel.state.position().withZ(1), limpet.state().barrel()));
    }
  }

  private Copy copyOf(Member<Barrel> member) {
    return Objects.requireNonNull(copies.get(member.id().value()));
  }

  /** A barrel as the engine has it. */
  private static final class Copy {
    final Member<Barrel> member;
    final boolean predicted;
    Barrel state;

    Copy(Member<Barrel> member) {
      this.member = member;
      predicted = member.isPredicted();
      state = member.state();
    }

    void set(Barrel newState) {
      state = newState;
      member.set(newState);
    }

    /** Sets a state that the library must refuse, and then list as changed. */
    void spoil() {
      if (predicted && !state.velocity().equals(Vec3.ZERO)) {
        set(state.moving(state.position(), new Vec3(Float.NaN, 0, 0)));
      }
    }
  }
}
