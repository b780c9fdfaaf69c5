package dev.netcode.testkit.drawn;

import dev.netcode.client.GameClient;
import dev.netcode.math.Vec3;
import dev.netcode.testkit.Bot;
import dev.netcode.testkit.MatchClient;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A value in each frame of one client, as the player saw it. */
final class Film<T> {
  final List<T> frames = new ArrayList<>();

  /** Has a client play a bot, and notes a value in each frame in which there is one. */
  static <I, T> Film<T> of(MatchClient<I> client, Bot<I> bot, Function<GameClient<I>, T> value) {
    Film<T> film = new Film<>();
    client.play(
        (view, seconds) -> {
          T seen = value.apply(view);
          if (seen != null) {
            film.frames.add(seen);
          }
          return bot.play(view, seconds);
        });
    return film;
  }

  /** Returns how far a point moved from each frame to the next. */
  List<Float> steps(Function<T, Vec3> point) {
    List<Float> steps = new ArrayList<>();
    for (int frame = 1; frame < frames.size(); frame++) {
      steps.add(point.apply(frames.get(frame)).distance(point.apply(frames.get(frame - 1))));
    }
    return steps;
  }
}
