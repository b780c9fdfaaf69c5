package dev.netcode.server;

import dev.netcode.field.EntityId;
import dev.netcode.history.IdTable;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import dev.netcode.messaging.MessageChannel;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The entities and players of a server. Use it in hooks, or between updates on the thread that
 * updates. The lists that it returns are immutable, so the world may be changed while walking one.
 */
public final class ServerWorld {
  final EntityStore entities;
  final IdTable<Player> players = new IdTable<>();
  private volatile boolean draining;

  ServerWorld(EntityStore entities) {
    this.entities = entities;
  }

  /** Returns the tick being run or, between ticks, the last one run. */
  public long tick() {
    return entities.tick;
  }

  /** Adds an entity that belongs to no player. A world holds at most 2,000,000. */
  public <S> ServerEntity<S> spawn(S state) {
    return entities.spawn(state, null);
  }

  /**
   * Returns the id that the next spawn gets. Save it with the entities, for {@link #restoreNextId}.
   */
  public long nextId() {
    entities.guard.checkThread();
    return entities.ids.next();
  }

  /**
   * Begins to restore a saved world, by setting the id that the next spawn gets. Call it once, in
   * {@link GameServerBuilder#onStart}, before any spawn.
   *
   * @param nextId what {@link #nextId} returned at the save, up to 2^52. If the last server may
   *     have run on after the save, pass more, so as to skip the ids that it gave out then.
   * @throws IllegalStateException if it is called twice, after a spawn, or outside {@code onStart}
   */
  public void restoreNextId(long nextId) {
    entities.guard.checkThread();
    entities.ids.restoreNext(nextId);
  }

  /**
   * Adds a saved entity under its old id, so that stored references to it hold. It belongs to no
   * player. Call this in {@link GameServerBuilder#onStart}, after {@link #restoreNextId} and before
   * any spawn or recording. Any order works, and id order is fastest.
   *
   * @throws IllegalArgumentException if the id is restored already, or is not below the next id
   * @throws IllegalStateException if it is called at any other time
   */
  public <S> ServerEntity<S> restore(EntityId id, S state) {
    return entities.restore(id, state);
  }

  /** Returns the entities of a kind, in id order. */
  @SuppressWarnings("unchecked") // The world files each body under its own kind.
  public <S> List<ServerEntity<S>> entities(Class<S> kind) {
    entities.guard.checkThread();
    return (List<ServerEntity<S>>) (List<?>) entities.world.all(entities.catalog.kind(kind));
  }

  /** Returns an entity, or null if there is none of that id and kind. */
  public <S> @Nullable ServerEntity<S> find(EntityId id, Class<S> kind) {
    entities.guard.checkThread();
    return (ServerBody<S>) entities.world.find(id.value(), entities.catalog.kind(kind));
  }

  /**
   * Returns the entities of a kind within a distance of a point, as {@link
   * dev.netcode.game.Step#near} does.
   */
  public <S> List<ServerEntity<S>> near(Class<S> kind, Vec3 point, float distance) {
    return near(kind, point.x(), point.y(), point.z(), distance);
  }

  /**
   * Like {@link #near(Class, Vec3, float)}, for a game with its own position record. In a plane, z
   * is 0.
   */
  @SuppressWarnings("unchecked") // The world files each body under its own kind.
  public <S> List<ServerEntity<S>> near(
      Class<S> kind, double x, double y, double z, float distance) {
    entities.guard.checkThread();
    return (List<ServerEntity<S>>)
        (List<?>)
            Collections.unmodifiableList(
                entities.world.near(entities.catalog.kind(kind), x, y, z, distance));
  }

  /** Returns the entities of a kind within a distance of a point in a plane. */
  public <S> List<ServerEntity<S>> near(Class<S> kind, Vec2 point, float distance) {
    return near(kind, point.x(), point.y(), 0, distance);
  }

  /** Returns the players, in the order in which they joined. */
  public List<Player> players() {
    entities.guard.checkThread();
    return players.list();
  }

  /**
   * Refuses newcomers from now on. Those who are playing stay, and may still rejoin. {@link
   * GameServer#run} returns once the last has left. Any thread may call this.
   */
  public void drain() {
    draining = true;
  }

  /** Says whether the server is draining, in which case a game should start no further round. */
  public boolean isDraining() {
    return draining;
  }

  /** Sends a message to every player, as {@link Player#send} does, encoding it once. */
  public void broadcast(Object message) {
    send(players(), message);
  }

  /** Sends a message to some players, as {@link Player#send} does, encoding it once. */
  public void send(Collection<Player> recipients, Object message) {
    OutgoingMessage outgoing = new OutgoingMessage(entities, message);
    recipients.forEach(player -> player.offerOrDrop(outgoing));
  }

  /** Sends a message to some players, as {@link Player#sendUnreliable} does, encoding it once. */
  public void sendUnreliable(Collection<Player> recipients, Object message) {
    entities.guard.checkThread();
    byte[] encoded =
        entities.catalog.messages().encode(message, MessageChannel.MAX_UNRELIABLE_BYTES);
    recipients.forEach(player -> player.session().channel().offerUnreliable(encoded));
  }

  /**
   * Starts recording the match to a new file, for the testkit to replay. This call creates the
   * file. The executor does all the encoding and writing, so no tick waits for the disk.
   *
   * @param executor runs a short task a few times a second; {@code ForkJoinPool.commonPool()} will
   *     do
   * @throws java.io.UncheckedIOException if the file exists or cannot be created
   * @throws IllegalStateException if another recording is active
   */
  public Recording record(Path file, Executor executor) {
    return entities.recordingHooks.start(file, executor);
  }

  /** Starts recording to a stream, which only the executor or a close writes to, and closes. */
  public Recording record(OutputStream target, Executor executor) {
    return entities.recordingHooks.start(target, executor);
  }
}
