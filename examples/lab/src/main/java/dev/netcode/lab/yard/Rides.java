package dev.netcode.lab.yard;

import dev.netcode.client.EntityView;
import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.field.Radians;
import dev.netcode.field.RidesOn;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A rider keeps its place on a turning platform, whichever of the two a client predicts. */
final class Rides extends Feature {
  private static final float SEAT_RADIUS = 5;
  private static final float MAX_METRES_OFF = 0.1f;
  private static final double FADE_SECONDS = 0.5;

  private final Map<MatchClient<Move>, Long> resets = new HashMap<>();
  private final Map<MatchClient<Move>, Double> apartAtTick = new HashMap<>();

  /** It turns by a radian a second. */
  record Turntable(@Position Vec3 position, @Radians float angle) {
    Turntable simulate(Step step) {
      return new Turntable(position, angleAt(step));
    }
  }

  record Rider(@Position @Quantized(step = 0.01) Vec3 position, @RidesOn EntityId turntable) {
    Rider simulate(Step step) {
      return new Rider(onCircle(angleAt(step), SEAT_RADIUS), turntable);
    }
  }

  Rides(Referee referee) {
    super(referee);
  }

  static void declare(Game.Builder<Move> game, boolean predictsTurntable) {
    game.autonomous(Turntable.class, () -> Turntable::simulate)
        .autonomous(Rider.class, () -> Rider::simulate);
    if (predictsTurntable) {
      game.predictEverywhere(Turntable.class);
    }
  }

  static Vec3 onCircle(float angle, float radius) {
    return new Vec3((float) StrictMath.cos(angle), (float) StrictMath.sin(angle), 0).times(radius);
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server
        .onStart(
            world ->
                world.spawn(new Rider(Vec3.ZERO, world.spawn(new Turntable(Vec3.ZERO, 0)).id())))
        .onTick(this::handOver)
        .onLeave(
            (player, why) -> {
              keep(Turntable.class, player);
              keep(Rider.class, player);
            });
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    if (!referee.isCalm()) {
      return;
    }
    List<EntityView<Rider>> riders = client.game().entities(Rider.class);
    List<EntityView<Turntable>> turntables = client.game().entities(Turntable.class);
    double viewTick = client.game().viewTick();
    long resetsNow = client.game().stats().resets();
    boolean reset = !Objects.equals(resets.put(client, resetsNow), resetsNow);
    if (riders.isEmpty() || turntables.isEmpty() || reset) {
      apartAtTick.put(client, viewTick);
      return;
    }
    // A rider fades into its place after a reset, or if it was in view before its platform.
    double secondsTogether =
        (viewTick - apartAtTick.getOrDefault(client, 0.0)) / settings.tickRate();
    // A client learns how a platform turns as it draws, so this draws before it judges.
    Vec3 seat = onCircle(turntables.get(0).rendered().angle(), SEAT_RADIUS);
    float off = riders.get(0).rendered().position().distance(seat);
    // A rider that leaves the view is extrapolated in a straight line for its last snapshot.
    double snapshotSeconds = (double) settings.rules().ticksPerSnapshot() / settings.tickRate();
    if (off > Math.max(MAX_METRES_OFF, 3 * SEAT_RADIUS * snapshotSeconds * snapshotSeconds)
        && secondsTogether > FADE_SECONDS
        && referee.isExacting()
        && referee.hasRoomToSpare(client)) {
      referee.foul("A rider was drawn %.2f m off its place by %s.", off, client);
    }
  }

  private void handOver(ServerWorld world) {
    if (!referee.isCalm() && aboutEvery(3)) {
      ServerEntity<?> entity =
          random.nextBoolean() ? only(world, Rider.class) : only(world, Turntable.class);
      entity.setOwner(anyoneOrNobody(world));
    }
  }

  private static float angleAt(Step step) {
    return (float) ((double) step.tick() * step.dt() % (2 * Math.PI));
  }
}
