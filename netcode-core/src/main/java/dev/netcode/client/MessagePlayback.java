package dev.netcode.client;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.RecordTypes;
import dev.netcode.field.EntityId;
import dev.netcode.protocol.ClientSession;
import dev.netcode.protocol.MessageStamp;
import dev.netcode.replication.ReceivedEntityTable;
import java.util.ArrayDeque;
import java.util.List;

/**
 * Holds each reliable message until the drawing reaches the tick at which the server sent it, so
 * that its hook finds the entities that it names.
 */
final class MessagePlayback implements ClientSession.MessageListener {
  private static final long MAX_WAIT_NANOS = 250_000_000;

  private final Catalog<?> catalog;
  private final ClientHooks hooks;
  private final Scene scene;
  private final ReceivedEntityTable remotes;
  private final ArrayDeque<Held> held = new ArrayDeque<>();
  // False until the client draws, and for one that decodes no entities.
  private boolean holding;
  private long lastFrameNanos;

  MessagePlayback(Catalog<?> catalog, ClientHooks hooks, Scene scene, ReceivedEntityTable remotes) {
    this.remotes = remotes;
    this.catalog = catalog;
    this.hooks = hooks;
    this.scene = scene;
  }

  void startHolding() {
    holding = true;
    lastFrameNanos = scene.frame.nowNanos;
  }

  @Override
  public void received(Object message, long tick, long arrivalNanos) {
    if (holding
        && tick != MessageStamp.AT_ONCE
        && !catalog.immediateMessages().contains(RecordTypes.classOf(message))) {
      held.addLast(new Held(message, tick, arrivalNanos, catalog.messages().idsIn(message)));
    } else {
      hooks.message(message);
    }
  }

  /** Runs the message hooks of this frame. Entities that leave in it must still be there. */
  void playDue(long reconciledTick) {
    long nextFrameNanos = 2 * scene.frame.nowNanos - lastFrameNanos;
    lastFrameNanos = scene.frame.nowNanos;
    if (held.isEmpty()) {
      return;
    }
    int due = 0;
    int seen = 0;
    boolean blocked = false;
    for (Held message : held) {
      seen++;
      blocked |= namesIncompleteEntity(message);
      // Messages stay in order, so when one is due, all before it are delivered too.
      if (nextFrameNanos - message.arrivalNanos() > MAX_WAIT_NANOS
          || (!blocked && isShown(message.tick(), reconciledTick))
          || namesLeaver(message)) {
        due = seen;
      }
    }
    for (; due > 0; due--) {
      hooks.message(held.removeFirst().message());
    }
  }

  /** Runs the hooks of all that are held, because the connection has ended. */
  void flush() {
    holding = false;
    while (!held.isEmpty()) {
      hooks.message(held.removeFirst().message());
    }
  }

  /**
   * Says whether the predicted and the delayed entities both show a whole snapshot from a tick or
   * later.
   */
  private boolean isShown(long tick, long reconciledTick) {
    if ((double) tick > scene.frame.viewTick) {
      return false;
    }
    int ticksPerSnapshot = catalog.ticksPerSnapshot();
    long shownTick =
        scene.parts.nextWhole(Math.floorDiv(tick - 1, ticksPerSnapshot)) * ticksPerSnapshot;
    return shownTick >= tick
        && (double) shownTick <= scene.frame.viewTick
        && shownTick <= reconciledTick;
  }

  private boolean namesIncompleteEntity(Held message) {
    for (EntityId id : message.named()) {
      if (remotes.awaitsBulk(id.value()) && scene.find(id.value()) == null) {
        return true;
      }
    }
    return false;
  }

  private boolean namesLeaver(Held message) {
    for (EntityId id : message.named()) {
      if (scene.isLeaving(id.value())) {
        return true;
      }
    }
    return false;
  }

  private record Held(Object message, long tick, long arrivalNanos, List<EntityId> named) {}
}
