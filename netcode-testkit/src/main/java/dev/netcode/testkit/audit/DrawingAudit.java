package dev.netcode.testkit.audit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.bridge.EntityType;
import dev.netcode.client.Departure;
import dev.netcode.client.EntityView;
import dev.netcode.report.Outcome;
import dev.netcode.report.TickReport;
import java.util.LinkedHashMap;
import java.util.Map;

/** Has a {@link DrawnPath} follow some of each client's views, frame by frame. */
final class DrawingAudit implements ClientAudit {
  private static final int VIEWS_PER_KIND = 4;
  private static final int FRAMES_PER_TURN = 30;

  private final AuditedClient client;
  private final ViewRoundRobin rotation;
  private Map<EntityView<?>, DrawnPath> paths = new LinkedHashMap<>();
  private boolean restarted;
  private int frames;

  DrawingAudit(AuditedClient client) {
    this.client = client;
    rotation = new ViewRoundRobin(client);
  }

  // A short-lived entity could come and go between two turns, so it is followed from the start.
  @Override
  public void appeared(EntityType<?> kind, EntityView<?> view) {
    if (paths.size() < VIEWS_PER_KIND * client.poses.size()) {
      paths.put(view, new DrawnPath(client, client.poses.get(kind.index()), view));
    }
  }

  @Override
  public void disappeared(EntityView<?> view, Departure why) {
    paths.remove(view);
  }

  @Override
  public void ticked(TickReport report) {
    restarted |= report.outcome() == Outcome.RESET || report.outcome() == Outcome.ADOPT;
  }

  @Override
  public void frameEnded(Object input) {
    ClientInspection.Moment frame = client.inspection().frame();
    if (!frame.predicting() || !frame.interpolating() || client.game().disconnect() != null) {
      paths.values().forEach(DrawnPath::discard);
      paths.clear();
      return;
    }
    if (++frames % FRAMES_PER_TURN == 0) {
      takeTurns();
    }
    for (DrawnPath path : paths.values()) {
      String fault = path.advance(restarted || !frame.smoothing());
      if (fault != null) {
        client.fail("At view tick %.2f %s %s".formatted(frame.viewTick(), client, fault));
      }
    }
    restarted = false;
  }

  private void takeTurns() {
    Map<EntityView<?>, DrawnPath> last = paths;
    paths = new LinkedHashMap<>();
    rotation.visit(
        VIEWS_PER_KIND,
        (poses, view) -> {
          DrawnPath path = last.remove(view);
          paths.put(view, path == null ? new DrawnPath(client, poses, view) : path);
        });
    last.values().forEach(DrawnPath::discard);
  }
}
