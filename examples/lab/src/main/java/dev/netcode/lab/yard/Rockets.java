package dev.netcode.lab.yard;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.field.EntityId;
import dev.netcode.game.Game;
import dev.netcode.lab.yard.Happenings.Burst;
import dev.netcode.lab.yard.Rocket.Mark;
import dev.netcode.report.Emitted;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A predicted spawn is one thing on both ends: it keeps its view, and the server knows its name.
 */
final class Rockets extends Feature {
  private static final int MAX_SURPLUS_REPLACED = 5;
  private static final double LATE_PRESS_SECONDS = 0.35;
  // The server forgets a provisional id this long after the spawn has gone.
  private static final int NAME_KEPT_SECONDS = 10;

  private final Map<Mark, Sighting> sightings = new HashMap<>();
  private final Map<Burst, Long> burstTicks = new HashMap<>();
  private int kept;
  private int replaced;

  /** Names a rocket by the id that its client has for it, which may be provisional. */
  record Claim(EntityId rocket, Mark mark) {}

  Rockets(Referee referee) {
    super(referee);
  }

  static void declare(Game.Builder<Move> game) {
    game.message(Claim.class);
  }

  /** Returns the client's own newest rocket. */
  static @Nullable EntityView<Rocket> newest(GameClient<Move> client) {
    EntityView<Rocket> newest = null;
    for (EntityView<Rocket> view : client.entities(Rocket.class)) {
      if (view.isPredicted()
          && (newest == null
              || view.simulated().mark().serial() > newest.simulated().mark().serial())) {
        newest = view;
      }
    }
    return newest;
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server
        .onTick(
            world ->
                world
                    .entities(Rocket.class)
                    .forEach(
                        rocket ->
                            sightings.put(
                                rocket.state().mark(), new Sighting(rocket.id(), world.tick()))))
        .onEvent(Burst.class, (rocket, burst) -> burstTicks.put(burst, rocket.world().tick()))
        .onMessage(
            Claim.class,
            (player, claim) -> checkName(player, claim.rocket(), claim.mark(), "A message"));
    referee.onPress(this::nameInInput);
  }

  @Override
  public void clientJoining(MatchClient<Move> client, GameClientBuilder<Move> builder) {
    Sky sky = new Sky(client);
    builder.onTick(sky::look).onCancel(Burst.class, burst -> checkCancelled(client, burst));
  }

  @Override
  public void drained(Match<Move> match) {
    if (replaced > kept + MAX_SURPLUS_REPLACED) {
      referee.foul(
          "On good links %d predicted rockets were replaced, and only %d kept their views.",
          replaced, kept);
    }
  }

  private Referee.@Nullable Landing nameInInput(MatchClient<Move> client) {
    EntityView<Rocket> view = newest(client.game());
    if (view == null) {
      return null;
    }
    Mark mark = view.simulated().mark();
    return (player, move) -> checkName(player, move.rocket(), mark, "An input");
  }

  private void checkName(Player player, EntityId name, Mark mark, String where) {
    Sighting last = sightings.get(mark);
    if (last != null
        && player.world().tick() - last.tick() < (long) NAME_KEPT_SECONDS * settings.tickRate()
        && !last.id().equals(name)) {
      referee.foul(
          "%s named the rocket of %s, and the server read %s, not %s.",
          where, mark, name, last.id());
    }
  }

  private void checkCancelled(MatchClient<Move> client, Emitted<Burst> burst) {
    if (referee.isExacting() && Long.valueOf(burst.tick()).equals(burstTicks.get(burst.event()))) {
      referee.foul("A burst that happened just as %s foresaw was cancelled: %s.", client, burst);
    }
  }

  /** The rockets that one client predicts. */
  private final class Sky {
    private final MatchClient<Move> client;
    private final Map<Mark, Flight> flights = new HashMap<>();
    private final Map<EntityView<Rocket>, Mark> marks = new HashMap<>();
    private final Set<Mark> flying = new HashSet<>();
    private @Nullable Gun gun;
    // Counts what rightly takes a shot back: a loss of history, a jam, or a change of body.
    private int upsets;

    Sky(MatchClient<Move> client) {
      this.client = client;
    }

    void look(TickReport report) {
      EntityView<Runner> runner = client.game().controlled(Runner.class);
      Gun now =
          new Gun(
              runner != null ? runner : client.game().controlled(Cart.class),
              runner != null && runner.simulated().gear().jammed());
      boolean hasHistory = report.outcome() != Outcome.RESET && report.outcome() != Outcome.ADOPT;
      upsets += now.equals(gun) && hasHistory ? 0 : 1;
      gun = now;
      flying.clear();
      for (EntityView<Rocket> view : client.game().entities(Rocket.class)) {
        Mark mark = view.authoritative().mark();
        if (mark.secret() != 0 && mark.secret() != Yard.secretOf(referee.seatOf(client))) {
          referee.foul("Another player's secret reached %s in %s.", client, view);
        }
        if (view.isPredicted()) {
          follow(view, view.simulated().mark());
        }
      }
    }

    private void follow(EntityView<Rocket> view, Mark mark) {
      if (!flying.add(mark)) {
        referee.foul("There are two copies of a rocket on %s: %s.", client, mark);
      }
      Mark before = marks.put(view, mark);
      if (before != null
          && (before.serial() != mark.serial() || before.pellet() != mark.pellet())) {
        referee.foul("A view of %s turned from %s into %s.", client, before, mark);
      }
      Flight last =
          flights.put(mark, new Flight(view, view.id(), view.simulated().ticksLeft(), upsets));
      // A late press may rightly bring back a pellet that had all but run its course.
      if (last != null
          && mark.isPellet()
          && !view.equals(last.view())
          && last.upsets() == upsets
          && last.ticksLeft() > LATE_PRESS_SECONDS * settings.tickRate()) {
        referee.foul("A pellet of %s vanished and returned as a new view: %s.", client, mark);
      }
      if (last != null
          && !last.id().equals(view.id())
          && last.upsets() == upsets
          && referee.isCalm()) {
        kept += view.equals(last.view()) ? 1 : 0;
        replaced += view.equals(last.view()) ? 0 : 1;
      }
    }
  }

  private record Sighting(EntityId id, long tick) {}

  private record Gun(@Nullable EntityView<?> body, boolean jammed) {}

  private record Flight(EntityView<Rocket> view, EntityId id, int ticksLeft, int upsets) {}
}
