package dev.netcode.carball;

import dev.netcode.carball.ExactPhysicsTest.Block;
import dev.netcode.carball.rules.Drive;
import dev.netcode.carball.rules.Motion;
import dev.netcode.carball.rules.Pitch;
import dev.netcode.game.Member;
import dev.netcode.game.WorldMotor;
import dev.netcode.game.WorldStep;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.dyn4j.dynamics.Body;
import org.dyn4j.world.World;

/** Makes dyn4j exact, by leaving it nothing to remember from one tick to the next. */
final class ExactPhysics implements WorldMotor<Drive> {
  private final World<Body> engine = Pitch.STANDARD.newEngine();
  private final List<Body> walls = List.copyOf(engine.getBodies());

  ExactPhysics() {
    engine.getSettings().setAtRestDetectionEnabled(false);
  }

  @Override
  public void simulate(WorldStep<Drive> world) {
    engine.removeAllBodies();
    walls.forEach(engine::addBody);
    Map<Member<Block>, Body> bodies = new LinkedHashMap<>();
    for (Member<Block> member : world.entities(Block.class)) {
      if (member.isPredicted()) {
        Body body = member.state().newBody();
        member.state().motion().copyTo(body);
        engine.addBody(body);
        bodies.put(member, body);
      }
    }
    engine.setUpdateRequired(true);
    engine.step(1, world.dt());
    bodies.forEach((member, body) -> member.set(member.state().with(Motion.of(body))));
  }
}
