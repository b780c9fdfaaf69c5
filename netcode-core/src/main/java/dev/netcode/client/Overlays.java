package dev.netcode.client;

import dev.netcode.catalog.Catalog;
import dev.netcode.history.IdTable;
import dev.netcode.prediction.AuthoritativeSnapshot;
import dev.netcode.prediction.PredictedBody;
import dev.netcode.replication.ReceivedEntity;
import dev.netcode.simulation.SimulatedWorld;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A client's {@link Overlay}s, one for each delayed entity that its world motors have lately
 * changed.
 */
final class Overlays {
  // An entity that is left out of snapshots for this long is drawn as it was last received.
  private static final int LONGEST_WAIT_SECONDS = 2;

  private final Catalog<?> catalog;
  private final Scene scene;
  private final long latePressTicks;
  private final SimulatedWorld<?> world;
  private final IdTable<Overlay<?>> byId = new IdTable<>();

  Overlays(Catalog<?> catalog, Scene scene, SimulatedWorld<?> world) {
    this.world = world;
    this.catalog = catalog;
    this.scene = scene;
    latePressTicks = scene.predictions.latePressTicks();
  }

  List<Overlay<?>> all() {
    return byId.list();
  }

  @Nullable Overlay<?> of(@Nullable ReceivedEntity<?> remote) {
    Overlay<?> overlay = remote == null || byId.size() == 0 ? null : byId.get(remote.id());
    return overlay != null && overlay.body.remote == remote ? overlay : null;
  }

  boolean removes(@Nullable ReceivedEntity<?> remote) {
    Overlay<?> overlay = of(remote);
    return overlay != null && overlay.removes();
  }

  <S> void change(DelayedBody<S> body, S state, boolean teleported, long tick, long press) {
    open(body).addChange(state, teleported, tick, press);
  }

  void remove(DelayedBody<?> body, long tick, long press) {
    open(body).addRemoval(tick, press);
    scene.removalChanged(body);
  }

  /** Keeps an entity that ceases to be predicted from showing older fields than it just did. */
  void keepFields(DelayedBody<?> body, PredictedBody<?> prediction) {
    Overlay<?> overlay = open(body);
    overlay.addKnownState(prediction.authoritative(), prediction.authoritativeTick());
    overlay.answer(scene.parts, scene.frame.basisTick, 0, latePressTicks);
  }

  void undoAfter(long tick) {
    if (byId.size() > 0) {
      update(overlay -> overlay.undoAfter(tick));
    }
  }

  /** Takes a snapshot that is about to be reconciled. */
  void answer(AuthoritativeSnapshot snapshot) {
    if (byId.size() == 0) {
      return;
    }

    update(
        overlay ->
            overlay.answer(scene.parts, snapshot.tick(), snapshot.settledPress(), latePressTicks));
  }

  void expire() {
    if (byId.size() == 0) {
      return;
    }
    long oldestTick =
        (long) scene.frame.viewTick - (long) LONGEST_WAIT_SECONDS * catalog.tickRate();
    update(overlay -> overlay.expire(scene.frame.viewTick, oldestTick));
  }

  private void update(Consumer<Overlay<?>> change) {
    world.readOnlyChanged();
    for (Overlay<?> overlay : byId.list()) {
      boolean removed = overlay.removes();
      change.accept(overlay);
      if (overlay.isEmpty()) {
        byId.remove(overlay.body.id().value(), overlay);
        overlay.body.overlay = null;
      }
      if (removed != overlay.removes()) {
        scene.removalChanged(overlay.body);
      }
    }
  }

  private <S> Overlay<S> open(DelayedBody<S> body) {
    world.readOnlyChanged();
    if (body.overlay == null) {
      body.overlay = new Overlay<>(body, catalog.ticksPerSnapshot());
      byId.put(body.id().value(), body.overlay);
    }
    return body.overlay;
  }
}
