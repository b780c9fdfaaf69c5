package dev.netcode.carball;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.Box2D;
import com.badlogic.gdx.physics.box2d.PolygonShape;
import com.badlogic.gdx.physics.box2d.World;
import dev.netcode.carball.TowerTest.Box;
import dev.netcode.carball.TowerTest.Poke;
import dev.netcode.carball.rules.Motion;
import dev.netcode.field.EntityId;
import dev.netcode.game.Member;
import dev.netcode.game.WorldMotor;
import dev.netcode.game.WorldStep;
import dev.netcode.math.Vec2;
import java.util.LinkedHashMap;
import java.util.Map;

/** The pattern of the game's physics on Box2D: a floor, and a body for each predicted box. */
final class Box2dPhysics implements WorldMotor<Poke>, AutoCloseable {
  private final World engine;
  private final Map<EntityId, Link> links = new LinkedHashMap<>();

  Box2dPhysics() {
    Box2D.init();
    engine = new World(new Vector2(0, -9.8f), true);
    addBody(BodyDef.BodyType.StaticBody, 20).setTransform(0, -0.5f, 0);
  }

  @Override
  public boolean isExact() {
    return false;
  }

  @Override
  public void simulate(WorldStep<Poke> world) {
    world.changed(Box.class).forEach(this::copyIn);
    engine.step(world.dt(), 10, 10);
    links.values().forEach(Link::copyOut);
  }

  @Override
  public void close() {
    engine.dispose();
  }

  private void copyIn(Member<Box> member) {
    Link old = links.remove(member.id());
    if (!member.isRemoved() && member.isPredicted()) {
      Body body = old != null ? old.body() : addBody(BodyDef.BodyType.DynamicBody, 1);
      Motion motion = member.state().motion();
      body.setTransform(motion.position().x(), motion.position().y(), motion.angle());
      body.setLinearVelocity(motion.velocity().x(), motion.velocity().y());
      body.setAngularVelocity(motion.spin());
      body.setAwake(!motion.asleep());
      links.put(member.id(), new Link(member, body));
    } else if (old != null) {
      engine.destroyBody(old.body());
    }
  }

  private Body addBody(BodyDef.BodyType type, float width) {
    BodyDef definition = new BodyDef();
    definition.type = type;
    Body body = engine.createBody(definition);
    PolygonShape shape = new PolygonShape();
    shape.setAsBox(width / 2, 0.5f);
    body.createFixture(shape, 1).setFriction(0.6f);
    shape.dispose();
    return body;
  }

  private record Link(Member<Box> member, Body body) {
    void copyOut() {
      member.set(
          new Box(
              new Motion(
                  new Vec2(body.getPosition().x, body.getPosition().y),
                  body.getAngle(),
                  new Vec2(body.getLinearVelocity().x, body.getLinearVelocity().y),
                  body.getAngularVelocity(),
                  !body.isAwake())));
    }
  }
}
