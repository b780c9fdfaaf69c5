package dev.netcode.carball.rules;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.field.EntityId;
import dev.netcode.math.Vec2;
import java.util.List;

/** A bot that gets behind the ball and pushes it towards the other team's goal. */
public final class Chaser {
  private Chaser() {}

  /** Drives a client's car by what that client draws. */
  public static Drive drive(GameClient<Drive> client, Pitch pitch) {
    EntityView<Car> car = client.controlled(Car.class);
    List<EntityView<Ball>> balls = client.entities(Ball.class);
    if (car == null || balls.isEmpty()) {
      return Drive.IDLE;
    }
    return drive(car.id(), car.rendered(), balls.get(0).rendered(), pitch, client.tick());
  }

  static Drive drive(EntityId id, Car car, Ball ball, Pitch pitch, long tick) {
    Vec2 goal = new Vec2(car.blue() ? pitch.halfLength() : -pitch.halfLength(), 0);
    Vec2 shot = goal.minus(ball.motion().position()).normalized();
    Vec2 toBall = ball.motion().position().minus(car.motion().position());
    Vec2 toTarget = toBall.minus(shot.times(0.6f * Math.min(toBall.length(), 10)));
    Vec2 ahead = Vec2.ofRadians(car.motion().angle());
    float turn = new Vec2(ahead.dot(toTarget), ahead.cross(toTarget)).radians();
    // The cars take turns. In its turn, one that is getting nowhere backs off for a new run.
    boolean backing = (tick + 45 * id.value()) % 180 < 50 && car.motion().velocity().dot(ahead) < 2;
    return new Drive(backing ? -1 : Math.abs(turn) < 1 ? 1 : 0.3f, 2 * turn);
  }
}
