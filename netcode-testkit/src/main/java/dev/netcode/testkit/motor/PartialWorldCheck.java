package dev.netcode.testkit.motor;

import dev.netcode.bridge.EntityType;
import dev.netcode.bridge.Mismatch;
import dev.netcode.bridge.RecordType.Precision;
import dev.netcode.bridge.TickResult;
import dev.netcode.bridge.TrialEntity;
import dev.netcode.bridge.TrialWorld;
import dev.netcode.bridge.WorldPoint;
import dev.netcode.testkit.motor.MotorProblem.Cause;
import dev.netcode.testkit.motor.ReferenceRun.Frame;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Runs the ticks of a reference run again on the part of the world that a client has. */
final class PartialWorldCheck {
  private static final int TICKS_BETWEEN_CHANGES = 10;

  private final ReferenceRun run;
  private final SplittableRandom random;
  private final float interestRadius;

  PartialWorldCheck(ReferenceRun run, long seed, float interestRadius) {
    this.run = run;
    random = new SplittableRandom(seed);
    this.interestRadius = interestRadius;
  }

  @Nullable MotorProblem findProblem() {
    MotorProblem problem = run.game.worldMotors().isEmpty() ? null : findThrow();
    return problem != null || Float.isInfinite(interestRadius) ? problem : findDistantRead();
  }

  /**
   * Looks for a world motor that throws on the subject's client. Results are not compared, because
   * a client is expected to be wrong about what it does not predict.
   */
  private @Nullable MotorProblem findThrow() {
    try (TrialWorld client = new TrialWorld(run.game)) {
      long salt = 0;
      for (int index = 0; index < run.frames.size(); index++) {
        Frame frame = run.frames.get(index);
        salt = index % TICKS_BETWEEN_CHANGES == 0 ? random.nextLong() : salt;
        // The client has only its own entities, then all, then about half, and so on.
        int period = index / TICKS_BETWEEN_CHANGES % 3;
        List<TrialEntity> world = new ArrayList<>();
        Set<Long> delayed = new HashSet<>();
        for (TrialEntity entity : frame.world()) {
          SplittableRandom lot = new SplittableRandom(salt + entity.id());
          if (ReferenceRun.isOwn(entity)) {
            world.add(entity);
          } else if (period == 1 || (period == 2 && lot.nextBoolean())) {
            EntityType<?> kind = run.game.kindOf(entity.state());
            if (kind.isPredictedEverywhere()
                || (kind.isPredictedByDistance() && lot.nextBoolean())) {
              world.add(entity);
            } else {
              delayed.add(entity.id());
              world.add(rounded(entity));
            }
          }
        }
        client.load(world);
        for (TickResult.Fault fault :
            client.attempt(frame.tick(), entity -> delayed.contains(entity.id())).faults()) {
          if (fault.entity() == null) {
            String circumstance =
                ", on a client that has %d of %d entities and predicts %d"
                    .formatted(world.size(), frame.world().size(), world.size() - delayed.size());
            return run.problem(Cause.PARTIAL_WORLD, circumstance, frame.tick(), world, fault);
          }
        }
      }
      return null;
    }
  }

  private TrialEntity rounded(TrialEntity entity) {
    EntityType<?> kind = run.game.kindOf(entity.state());
    Object state = kind.tryUnpack(Precision.ROUNDED, kind.pack(Precision.ROUNDED, entity.state()));
    return entity.withState(Objects.requireNonNullElse(state, entity.state()));
  }

  /**
   * Takes away what is beyond the interest radius, and compares what the subject's client predicts
   * within half of it. Nearer the edge, an entity may well touch one that is out of view.
   */
  private @Nullable MotorProblem findDistantRead() {
    try (ClientTrial client = new ClientTrial(run.game)) {
      for (Frame frame : run.frames) {
        if (frame.world().isEmpty() || frame.world().get(0).id() != ReferenceRun.SUBJECT) {
          break;
        }
        Object subject = frame.world().get(0).state();
        WorldPoint centre = run.game.kindOf(subject).position(subject);
        List<TrialEntity> inView =
            frame.world().stream()
                .filter(each -> ReferenceRun.isOwn(each) || isWithin(each, centre, interestRadius))
                .toList();
        int missing = frame.world().size() - inView.size();
        Mismatch found =
            missing == 0
                ? null
                : client.compare(
                    frame,
                    inView,
                    id -> id,
                    each -> isPredicted(each) && isWithin(each, centre, interestRadius / 2));
        if (found != null) {
          String evidence =
              "the result differs without the %d of %d entities that are more than %s from entity 1"
                  .formatted(missing, frame.world().size(), interestRadius);
          return run.problem(Cause.OUT_OF_VIEW, evidence, frame.tick(), found);
        }
      }
      return null;
    }
  }

  private boolean isPredicted(TrialEntity entity) {
    EntityType<?> kind = run.game.kindOf(entity.state());
    return ReferenceRun.isOwn(entity)
        || kind.isPredictedEverywhere()
        || kind.isPredictedByDistance();
  }

  private boolean isWithin(TrialEntity entity, WorldPoint centre, float distance) {
    EntityType<?> kind = run.game.kindOf(entity.state());
    return !kind.hasPosition() || kind.position(entity.state()).distance(centre) <= distance;
  }
}
