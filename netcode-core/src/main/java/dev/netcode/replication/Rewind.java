package dev.netcode.replication;

import dev.netcode.catalog.Kind;
import dev.netcode.field.EntityId;
import dev.netcode.game.Entity;
import dev.netcode.history.SampleRing;
import dev.netcode.math.Vec3;
import dev.netcode.schema.Schema;
import dev.netcode.timing.ViewClock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Rebuilds what one client drew at a past moment, from the same rounded rows and with the same
 * blend. It makes new records and touches nothing live.
 */
final class Rewind {
  private final Interest interest;
  private final double viewTick;
  private final double at;
  private final long oldestKept;
  private final int ticksPerSnapshot;
  private final double maxExtrapolationSnapshots;
  private long[] from = new long[0];
  private long[] to = new long[0];
  private long[] blended = new long[0];

  Rewind(Replicator world, Interest interest, double viewTick) {
    this.interest = interest;
    this.viewTick = viewTick;
    oldestKept = world.snapshot - SampleRing.SPAN + 1;
    ticksPerSnapshot = world.catalog.ticksPerSnapshot();
    at = Math.min(viewTick / ticksPerSnapshot, (double) world.snapshot);
    maxExtrapolationSnapshots =
        world.catalog.toTicks((double) ViewClock.MAX_EXTRAPOLATION_NANOS) / ticksPerSnapshot;
  }

  <S> List<Entity<S>> entities(Kind<S> kind) {
    List<Entity<S>> seen = new ArrayList<>();
    for (int index = 0; index < interest.size; index++) {
      collect(interest.entries[index], kind, seen);
    }
    for (Entry entry : interest.departed) {
      collect(entry, kind, seen);
    }
    seen.sort(Comparator.comparingLong(entity -> entity.id().value()));
    return seen;
  }

  private <S> void collect(Entry entry, Kind<S> kind, List<Entity<S>> seen) {
    if (entry.entity.kind() != kind || entry.firstSentAt == Entry.NEVER) {
      return;
    }
    Schema<S> schema = kind.schema();
    if (entry.feed.form.isPredicted()) {
      // The client drew it at the tick of its input, which is the present.
      if (!entry.isGone() && !entry.entity.isRemoved()) {
        seen.add(new Seen<>(entry.entity.id(), schema.type().cast(entry.entity.state())));
      }
    } else if (at >= entry.firstSentAt && (!entry.isGone() || viewTick <= entry.goneTick)) {
      // The view time is rounded on the wire, so one just before the end may arrive as the end.
      long lastSent = entry.isGone() ? (entry.goneTick - 1) / ticksPerSnapshot : Long.MAX_VALUE;
      S state = blend(entry.feed, schema, entry.firstSentAt, lastSent);
      EntityId platform = schema.ridesOn(state);
      seen.add(
          new Seen<>(
              entry.entity.id(), platform.isNone() ? state : schema.moved(state, lead(platform))));
    }
  }

  /** Returns how far ahead of its riders' time the client drew a platform. */
  private Vec3 lead(EntityId platform) {
    for (int index = 0; index < interest.size; index++) {
      Entry entry = interest.entries[index];
      Replica<?> entity = entry.entity;
      if (entity.id().equals(platform)
          && !entry.isGone()
          && entity.positioned
          && entry.feed.form.isPredicted()) {
        Feed past =
            entity.controlled && entity.onlookerFeed != null ? entity.onlookerFeed : entry.feed;
        return entity.position().minus(position(past, entity.kind().schema()));
      }
    }
    return Vec3.ZERO;
  }

  private <S> Vec3 position(Feed feed, Schema<S> schema) {
    return schema.position(blend(feed, schema, Long.MIN_VALUE, Long.MAX_VALUE));
  }

  /** Uses only the snapshots that the client was sent: past the last, it had to extrapolate. */
  private <S> S blend(Feed feed, Schema<S> schema, long firstSent, long lastSent) {
    int width = schema.exact().size();
    if (from.length < width) {
      from = new long[width];
      to = new long[width];
      blended = new long[width];
    }
    long newer = Math.min((long) Math.floor(at) + 1, lastSent);
    long older = Math.max(newer - 1, Math.max(firstSent, oldestKept));
    feed.form.layout().widen(feed.rows, feed.offset(older), from);
    feed.form.layout().widen(feed.rows, feed.offset(newer), to);
    if (feed.form.teleports(feed.rows, feed.offset(older))
        != feed.form.teleports(feed.rows, feed.offset(newer))) {
      return schema.exact().unpack(at < newer ? from : to, 0);
    }
    schema.blend(
        from, to, (float) (Math.min(at, newer + maxExtrapolationSnapshots) - older), blended);
    return schema.exact().unpack(blended, 0);
  }

  private record Seen<S>(EntityId id, S state) implements Entity<S> {}
}
