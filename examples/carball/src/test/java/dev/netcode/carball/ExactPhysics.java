package dev.netcode.carball;

import dev.netcode.carball.rules.Drive;
import dev.netcode.carball.rules.Motion;
import dev.netcode.carball.rules.Pitch;
import dev.netcode.carball.rules.Rules;
import dev.netcode.carball.rules.Solid;
import dev.netcode.game.Member;
import dev.netcode.game.WorldMotor;
import dev.netcode.game.WorldStep;
import java.util.ArrayList;
import java.util.List;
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
    List<Runnable> copiesOut = new ArrayList<>();
    Rules.SOLIDS.forEach(kind -> add(world, kind, copiesOut));
    engine.setUpdateRequired(true);
    engine.step(1, world.dt());
    copiesOut.forEach(Runnable::run);
  }

  private <S extends Solid> void add(
      WorldStep<Drive> world, Class<S> kind, List<Runnable> copiesOut) {
    for (Member<S> member : world.entities(kind)) {
      if (member.isPredicted()) {
        Body body = member.state().newBody();
        member.state().motion().copyTo(body);
        engine.addBody(body);
        copiesOut.add(() -> member.set(kind.cast(member.state().with(Motion.of(body)))));
      }
    }
  }
}
