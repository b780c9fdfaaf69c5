package dev.netcode.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each check of what a player sees and hears fails on a library that is broken for the purpose. */
class BrokenPictureTest {
  @TempDir Path scratch;

  static Stream<Arguments> bugs() {
    return Stream.of(
        bug(
            "client/DelayedPose",
            "sampler.sample(samples, frame.viewTick, pose);",
            "sampler.sample(samples, frame.viewTick - 0.25, pose);",
            "off the server's path"),
        bug(
            "interpolation/PoseSampler",
            "index > 0 && samples.teleports(index) == samples.teleports(index - 1)",
            "index > 0",
            "drew Duck \\d+ across a teleport"),
        bug(
            "client/EntityPresenter",
            "shownTeleports = pose.teleports;\n      snap();",
            "shownTeleports = pose.teleports;",
            "faded Duck \\d+ across a teleport"),
        bug(
            "interpolation/PoseSampler",
            "step[lane] * stepBefore[lane] > 0 ? lesser : 0;",
            "step[lane] + 9;",
            "beyond a field that only jumped"),
        bug(
            "schema/Blender",
            "withinRange(lane, lanes[lane], error[lane])",
            "error[lane]",
            "outside its declared range"),
        bug(
            "client/DelayedPose",
            "smoother.confine(pose.lanes);",
            "",
            "where its path has not been"),
        bug(
            "client/Scene",
            "beginBreak();\n    hold(entity);",
            "beginBreak();",
            "jump by .* as it changed timeline"),
        bug(
            "replication/LagCompensator",
            "sampler.sample(held, tick, pose);",
            "sampler.sample(held, tick - 0.25, pose);",
            "A rewind differs .* at.x is"),
        bug(
            "replication/LagCompensator",
            "tick - earlier, pose);",
            "0, pose);",
            "predicted rightly, and the rewind is"),
        bug(
            "prediction/PredictionLifecycle",
            "press > authority.settledPress",
            "false",
            "came back as a new view"),
        bug(
            "prediction/PredictionLifecycle",
            "spawnsByKey.get(serverState.identity.spawnKey())",
            "bodies.at(bodies.size() - 1)",
            "became that of another"),
        bug("replication/Viewpoint", " && allows(entity));", ");", "holds Lamp .* hidden"),
        bug(
            "replication/Viewpoint",
            "distanceSquared(entity) <= radiusSquared && ",
            "",
            "holds Lamp .* out of range"),
        bug(
            "replication/ConnectionReplicator",
            "inRange && viewpoint.allows(source)",
            "inRange",
            "heard the Blink of entity [1-4] "),
        bug(
            "replication/ConnectionReplicator",
            "inRange && viewpoint.allows(source)",
            "viewpoint.allows(source)",
            "heard the Blink of entity 5 "),
        bug(
            "client/EventPlayback",
            ".tick() <= frame.viewTick",
            ".tick() <= frame.viewTick + 2",
            "before its picture had reached it"),
        bug(
            "client/EventPlayback",
            ".tick() <= frame.viewTick",
            ".tick() <= frame.viewTick - 4",
            "did not play, confirm or drop .* by its tick"),
        bug(
            "client/EventPlayback",
            "EventInbox.Arrival::number)",
            "(EventInbox.Arrival one) -> 1000 * one.emitted().tick() - one.number())",
            "which was emitted later"),
        bug(
            "client/Scene",
            "if (frame.viewTick < (double) remote.firstSnapshot() * catalog.ticksPerSnapshot()",
            "if (frame.viewTick - 50 < (double) remote.firstSnapshot() * catalog.ticksPerSnapshot()",
            "without its entity"),
        bug(
            "client/MessagePlayback",
            "|| (!blocked && isShown(message.tick(), reconciledTick))",
            "|| true",
            "ran the hook .* before its tick"),
        bug(
            "client/MessagePlayback",
            "hooks.message(held.removeFirst().message());\n    }\n  }\n\n  /** Runs the hooks of all",
            "hooks.message(held.removeLast().message());\n    }\n  }\n\n  /** Runs the hooks of all",
            "hook of a later message"),
        bug(
            "client/MessagePlayback",
            "if (held.isEmpty()) {",
            "if (held.size() < 3) {",
            "for more than 250 ms"));
  }

  @ParameterizedTest
  @MethodSource("bugs")
  void theMatchFails(String file, String passage, String replacement, String failure)
      throws IOException {
    try (PatchedLibrary library = PatchedLibrary.of(scratch, file, passage, replacement)) {
      assertThatThrownBy(() -> library.run(Fairground.class))
          .isInstanceOf(AssertionError.class)
          .hasMessageFindingMatch(failure);
    }
  }

  @Test
  void theRealLibraryPassesAndPlaysAsItDoesUnchecked() {
    assertThat(Fairground.play(true)).hasSizeGreaterThan(100).isEqualTo(Fairground.play(false));
  }

  private static Arguments bug(String file, String passage, String replacement, String failure) {
    return argumentSet(file + ": " + failure, file + ".java", passage, replacement, failure);
  }
}
