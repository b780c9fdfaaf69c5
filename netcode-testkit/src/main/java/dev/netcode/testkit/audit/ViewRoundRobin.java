package dev.netcode.testkit.audit;

import dev.netcode.client.EntityView;
import java.util.List;
import java.util.function.BiConsumer;

/** Picks a few of a client's views at a time, so that in a large world each gets its turn. */
final class ViewRoundRobin {
  private final AuditedClient client;
  private final List<PoseMath<?>> kinds;
  private final int[] next;

  ViewRoundRobin(AuditedClient client) {
    this.client = client;
    kinds = client.poses;
    next = new int[kinds.size()];
  }

  /** Visits the next views of each kind. */
  void visit(int perKind, BiConsumer<PoseMath<?>, EntityView<?>> visitor) {
    for (int kind = 0; kind < next.length; kind++) {
      PoseMath<?> poses = kinds.get(kind);
      List<? extends EntityView<?>> views = client.game().entities(poses.kind.type());
      for (int left = Math.min(perKind, views.size()); left > 0; left--) {
        next[kind] = (next[kind] + 1) % views.size();
        visitor.accept(poses, views.get(next[kind]));
      }
    }
  }
}
