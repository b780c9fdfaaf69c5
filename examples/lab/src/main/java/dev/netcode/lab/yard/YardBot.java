package dev.netcode.lab.yard;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.lab.yard.Happenings.Note;
import dev.netcode.lab.yard.Happenings.Parcel;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.testkit.Bot;
import dev.netcode.testkit.MatchClient;
import java.util.List;
import java.util.random.RandomGenerator;

/** Walks towards what it sees, rests, rides the lift, jumps, fires and writes to the server. */
final class YardBot implements Bot<Move> {
  private static final double PRESSES_PER_SECOND = 2.5;

  private final MatchClient<Move> client;
  private final RandomGenerator random;
  private final Settings settings;
  private final Referee referee;
  private Move held = Move.NONE;
  private double nextTurnSeconds;
  private double nextPressSeconds;
  private double claimSeconds = Double.POSITIVE_INFINITY;
  private int notes;

  YardBot(MatchClient<Move> client, RandomGenerator random, Settings settings, Referee referee) {
    this.client = client;
    this.random = random;
    this.settings = settings;
    this.referee = referee;
  }

  @Override
  public Move play(GameClient<Move> view, double seconds) {
    if (seconds >= nextTurnSeconds) {
      nextTurnSeconds = seconds + random.nextDouble(1.5);
      held =
          new Move(
              heading(view),
              random.nextFloat(),
              random.nextBoolean(),
              0,
              false,
              false,
              EntityId.NONE);
      write(view);
    }
    if (seconds >= claimSeconds) {
      claimSeconds = Double.POSITIVE_INFINITY;
      EntityView<Rocket> rocket = Rockets.newest(view);
      if (rocket != null) {
        view.send(new Rockets.Claim(rocket.id(), rocket.simulated().mark()));
      }
    }
    if (seconds < nextPressSeconds) {
      return held;
    }
    // Exponential gaps put some presses in neighbouring frames.
    nextPressSeconds = seconds - StrictMath.log(1 - random.nextDouble()) / PRESSES_PER_SECOND;
    boolean jump = random.nextBoolean();
    float aim = Move.aimOf(referee.pressed(client));
    if (!jump && random.nextInt(3) == 0) {
      claimSeconds = seconds + random.nextDouble(0.15);
    }
    EntityView<Rocket> rocket = Rockets.newest(view);
    return new Move(
        held.stick(),
        held.throttle(),
        held.sprint(),
        aim,
        jump,
        !jump,
        rocket == null ? EntityId.NONE : rocket.id());
  }

  private Vec2 heading(GameClient<Move> view) {
    EntityView<Runner> runner = view.controlled(Runner.class);
    EntityView<Cart> cart = view.controlled(Cart.class);
    Vec3 here =
        runner != null
            ? runner.rendered().position()
            : cart != null ? Yard.onGround(cart.rendered().position()) : Vec3.ZERO;
    List<EntityView<Lift>> lifts = view.entities(Lift.class);
    List<EntityView<Crate>> crates = view.entities(Crate.class);
    int choice = random.nextInt(4);
    Vec3 goal = Vec3.ZERO;
    if (choice == 0) {
      goal = here;
    } else if (choice == 1 && !lifts.isEmpty()) {
      goal = lifts.get(0).rendered().position();
    } else if (!crates.isEmpty()) {
      goal = crates.get(random.nextInt(crates.size())).rendered().position();
    }
    Vec3 way = goal.minus(here).times(0.2f);
    return new Vec2(way.x(), way.y());
  }

  private void write(GameClient<Move> view) {
    view.send(new Note(notes++, "turning"));
    view.sendUnreliable(new Note(notes++, "perhaps"));
    if (random.nextInt(30) == 0 && !referee.isCalm()) {
      view.send(Parcel.of(random.nextInt(settings.maxParcelBytes())));
    }
  }
}
