package dev.netcode.carball.rules;

import dev.netcode.field.EntityId;
import dev.netcode.game.Member;
import dev.netcode.game.WorldMotor;
import dev.netcode.game.WorldStep;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.dyn4j.dynamics.Body;
import org.dyn4j.world.World;

/** Ties a dyn4j world to the library. The server and each client keep one from tick to tick. */
public final class Physics<I> implements WorldMotor<I> {
  private final World<Body> engine;
  private final List<Class<? extends Solid>> kinds;
  private final Map<EntityId, Link<?>> links = new LinkedHashMap<>();

  public Physics(World<Body> engine, List<Class<? extends Solid>> kinds) {
    this.engine = engine;
    this.kinds = kinds;
  }

  @Override
  public boolean isExact() {
    return false; // The engine remembers its contacts, and a rewind cannot restore those.
  }

  @Override
  public void simulate(WorldStep<I> world) {
    kinds.forEach(kind -> world.changed(kind).forEach(this::copyIn));
    engine.step(1, world.dt());
    links.values().forEach(Link::copyOut);
  }

  private void copyIn(Member<? extends Solid> member) {
    Link<?> old = links.remove(member.id());
    if (!member.isRemoved() && member.isPredicted()) {
      Body body = old != null ? old.body() : member.state().newBody();
      if (!member.state().motion().hasPoseOf(Motion.of(body))) {
        engine.setUpdateRequired(true); // Otherwise it would solve the contacts of the old pose.
      }
      member.state().motion().copyTo(body);
      links.put(member.id(), new Link<>(member, body));
      if (old == null) {
        engine.addBody(body);
      }
    } else if (old != null) {
      engine.removeBody(old.body());
    }
  }

  private record Link<S extends Solid>(Member<S> member, Body body) {
    @SuppressWarnings("unchecked") // Solid.with returns a state of the same kind.
    void copyOut() {
      if (!(body.isAtRest() && member.state().motion().asleep())) {
        member.set((S) member.state().with(Motion.of(body)));
      }
    }
  }
}
