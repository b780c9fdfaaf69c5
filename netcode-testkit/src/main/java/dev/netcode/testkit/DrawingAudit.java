package dev.netcode.testkit;

import dev.netcode.bridge.ClientInspection;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.game.Game;
import dev.netcode.report.Outcome;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Has a {@link DrawnPath} follow some of each client's views, frame by frame. */
final class DrawingAudit<I> implements Audit<I> {
  private static final int VIEWS_PER_KIND = 4;
  private static final int FRAMES_PER_TURN = 30;

  private final List<PoseMath<?>> kinds;
  private final List<Screen> screens = new ArrayList<>();

  DrawingAudit(Game<I> game) {
    kinds = PoseMath.ofEachKind(game);
  }

  @Override
  public void clientJoining(MatchClient<I> client, GameClientBuilder<I> builder) {
    Screen screen = new Screen(client);
    screens.add(client.index(), screen);
    builder.onTick(
        report ->
            screen.restarted |=
                report.outcome() == Outcome.RESET || report.outcome() == Outcome.ADOPT);
    for (PoseMath<?> poses : client.sharesKinds ? kinds : List.<PoseMath<?>>of()) {
      builder.onAppear(poses.kind.type(), view -> screen.appeared(poses, view));
      builder.onDisappear(poses.kind.type(), (view, why) -> screen.paths.remove(view));
    }
  }

  @Override
  public void frameEnded(MatchClient<I> client, I input) {
    screens.get(client.index()).drawn();
  }

  private final class Screen {
    final MatchClient<I> client;
    final ViewRoundRobin rotation;
    Map<EntityView<?>, DrawnPath> paths = new LinkedHashMap<>();
    boolean restarted;
    int frames;

    Screen(MatchClient<I> client) {
      this.client = client;
      rotation = new ViewRoundRobin(client, kinds);
    }

    /** What lives briefly would otherwise come and go between two turns. */
    void appeared(PoseMath<?> poses, EntityView<?> view) {
      if (paths.size() < VIEWS_PER_KIND * kinds.size()) {
        paths.put(view, new DrawnPath(client, poses, view));
      }
    }

    void drawn() {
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
          client.match.reportFailure(
              "At view tick %.2f %s %s".formatted(frame.viewTick(), client, fault));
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
}
