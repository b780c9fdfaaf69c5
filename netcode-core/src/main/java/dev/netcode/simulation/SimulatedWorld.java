package dev.netcode.simulation;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.ControlMode;
import dev.netcode.catalog.EntityKind;
import dev.netcode.history.IdTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entities that motors can read, and among them those that this endpoint simulates.
 *
 * @param <B> the type of the simulated ones
 */
public final class SimulatedWorld<B extends Body<?>> {
  private final List<IdTable<Body<?>>> byKind = new ArrayList<>();
  final IdTable<B> moving = new IdTable<>();

  public SimulatedWorld(Catalog<?> catalog) {
    catalog.kinds().forEach(kind -> byKind.add(new IdTable<>()));
  }

  /** Adds a body that is simulated, if its kind has a motor. */
  public void add(B body) {
    show(body);
    if (body.kind().controlMode() != ControlMode.SERVER) {
      moving.put(body.id().value(), body);
    }
  }

  public void remove(B body) {
    hide(body);
    moving.remove(body.id().value(), body);
  }

  /**
   * Adds a body that motors can read but that is not simulated. It replaces any other with its id.
   */
  public void show(Body<?> body) {
    byKind.get(body.kind().index()).put(body.id().value(), body);
  }

  public void hide(Body<?> body) {
    byKind.get(body.kind().index()).remove(body.id().value(), body);
  }

  public boolean isSimulated(long id) {
    return moving.get(id) != null;
  }

  /** Returns an immutable list in id order. */
  public List<Body<?>> all(EntityKind<?> kind) {
    return byKind.get(kind.index()).list();
  }

  @SuppressWarnings("unchecked") // Each table holds one kind.
  public <S> @Nullable Body<S> find(long id, EntityKind<S> kind) {
    return (Body<S>) byKind.get(kind.index()).get(id);
  }
}
