package dev.netcode.carball.rules;

import dev.netcode.math.Vec2;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.dyn4j.dynamics.Body;
import org.dyn4j.dynamics.ContinuousDetectionMode;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.world.World;

/** The walled field, in metres. Its centre is the origin, and there is a goal at each end. */
public record Pitch(float halfLength, float halfWidth) {
  public static final Pitch STANDARD = new Pitch(40, 25);
  public static final float GOAL_HALF_WIDTH = 8;
  public static final float GOAL_DEPTH = 4;

  /** A straight wall, by the ends of its centre line. */
  public record Wall(Vec2 from, Vec2 to) {
    public static final float THICKNESS = 1;
  }

  /** Returns the walls. The corners are cut off, so that the ball cannot get stuck in one. */
  public List<Wall> walls() {
    List<Vec2> quarter =
        List.of(
            new Vec2(0, halfWidth),
            new Vec2(halfLength - 8, halfWidth),
            new Vec2(halfLength, halfWidth - 8),
            new Vec2(halfLength, GOAL_HALF_WIDTH),
            new Vec2(halfLength + GOAL_DEPTH, GOAL_HALF_WIDTH),
            new Vec2(halfLength + GOAL_DEPTH, 0));
    List<Wall> walls = new ArrayList<>();
    for (int mirror = 0; mirror < 4; mirror++) {
      int x = mirror % 2 == 0 ? 1 : -1;
      int y = mirror < 2 ? 1 : -1;
      for (int index = 1; index < quarter.size(); index++) {
        Vec2 from = quarter.get(index - 1);
        Vec2 to = quarter.get(index);
        walls.add(new Wall(new Vec2(x * from.x(), y * from.y()), new Vec2(x * to.x(), y * to.y())));
      }
    }
    return walls;
  }

  /** Makes an engine that holds only the walls. They never change, so they are not entities. */
  public World<Body> newEngine() {
    World<Body> engine = new World<>();
    engine.setGravity(0, 0);
    engine.getSettings().setContinuousDetectionMode(ContinuousDetectionMode.NONE);
    // A body sleeps after one slow tick, because a rewind would not restore a longer countdown.
    engine.getSettings().setMinimumAtRestTime(0.001);
    engine.getSettings().setMaximumAtRestLinearVelocity(0.1);
    engine.getSettings().setMaximumAtRestAngularVelocity(0.1);
    for (Wall wall : walls()) {
      Vec2 along = wall.to().minus(wall.from());
      Body body = new Body();
      body.addFixture(Geometry.createRectangle(along.length(), Wall.THICKNESS));
      Motion.at(wall.from().lerp(wall.to(), 0.5f), along.radians()).copyTo(body);
      engine.addBody(body);
    }
    return engine;
  }

  /**
   * Returns random places for crates, which are clear of each other, the walls and the kick-off.
   */
  List<Vec2> cratePlaces(int count, long seed) {
    List<Vec2> places = new ArrayList<>();
    for (float x = 3 - halfLength; x <= halfLength - 3; x += 1.5f) {
      for (float y = 3 - halfWidth; y <= halfWidth - 3; y += 1.5f) {
        boolean inCorner = Math.abs(x) + Math.abs(y) > halfLength + halfWidth - 11;
        boolean atKickOff = Math.abs(x) < 13 && Math.abs(y) < 5;
        if (!inCorner && !atKickOff) {
          places.add(new Vec2(x, y));
        }
      }
    }
    Collections.shuffle(places, new Random(seed));
    return places.subList(0, count);
  }
}
