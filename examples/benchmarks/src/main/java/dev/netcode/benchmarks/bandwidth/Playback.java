package dev.netcode.benchmarks.bandwidth;

import dev.netcode.field.EntityId;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Drives entities from evenly spaced places in a recording, a frame a tick. Where a player is
 * absent, their entity is removed and a new one goes on from their return, so the count is
 * constant.
 */
final class Playback {
  // Nobody moves this fast, so it is a respawn or a teleporter.
  private static final float TELEPORT_METRES_PER_SECOND = 100;

  private final MotionRecording recording;
  private final int count;
  private final List<ServerEntity<BodyPose>> entities = new ArrayList<>();
  private final Map<EntityId, Integer> places = new HashMap<>();

  Playback(MotionRecording recording, int count) {
    this.recording = recording;
    this.count = count;
  }

  void start(ServerWorld world) {
    for (int place = 0; place < count; place++) {
      entities.add(spawn(world, place));
    }
  }

  void tick(ServerWorld world) {
    for (int place = 0; place < count; place++) {
      MotionRecording.Frame frame = frame(place, world.tick());
      ServerEntity<BodyPose> entity = entities.get(place);
      float metres = entity.state().position().distance(frame.pose().position());
      if (frame.entering()) {
        entity.remove();
        entities.set(place, spawn(world, place));
      } else if (metres * recording.framesPerSecond() > TELEPORT_METRES_PER_SECOND) {
        entity.teleport(frame.pose());
      } else {
        entity.set(frame.pose());
      }
    }
  }

  /** Returns what an entity's state was at a tick of its life. */
  BodyPose truth(EntityId id, long tick) {
    return frame(Objects.requireNonNull(places.get(id)), tick).pose();
  }

  private ServerEntity<BodyPose> spawn(ServerWorld world, int place) {
    ServerEntity<BodyPose> entity = world.spawn(frame(place, world.tick()).pose());
    places.put(entity.id(), place);
    return entity;
  }

  private MotionRecording.Frame frame(int place, long tick) {
    return recording.frame((long) place * recording.frames().size() / count + tick);
  }
}
