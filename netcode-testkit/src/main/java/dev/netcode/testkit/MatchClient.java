package dev.netcode.testkit;

import dev.netcode.client.GameClient;
import dev.netcode.testkit.network.VirtualClient;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A client in a match, with its bot, its frame rate and its link.
 *
 * @param <I> the input record
 */
public final class MatchClient<I> {
  private static final double NANOS_PER_SECOND = 1e9;

  private final Match<I> match;
  private final int index;
  private final VirtualClient link;
  private @Nullable GameClient<I> game;
  private Bot<I> bot;
  private long botSinceNanos;
  private double frameNanos = NANOS_PER_SECOND / 60;
  // Fractional, so that a rate such as 59.94 does not drift by rounding.
  private double nextFrameNanos;

  MatchClient(Match<I> match, int index, VirtualClient link, Bot<I> bot, double phase) {
    this.match = match;
    this.index = index;
    this.link = link;
    this.bot = bot;
    botSinceNanos = match.nowNanos();
    nextFrameNanos = (double) match.nowNanos() + phase * frameNanos;
  }

  /** Returns its number in the match, from 0 in the order of joining. */
  public int index() {
    return index;
  }

  /** Returns the game's client. */
  public GameClient<I> game() {
    return Objects.requireNonNull(game, "The client is still being built.");
  }

  /** Returns its link and clock, to change the route, drop datagrams or add drift. */
  public VirtualClient link() {
    return link;
  }

  /** Hands it to a bot. Until then its input is blank. */
  public MatchClient<I> play(Bot<I> newBot) {
    bot = newBot;
    botSinceNanos = match.nowNanos();
    return this;
  }

  /** Gives one input in every frame from now on. */
  public MatchClient<I> hold(I input) {
    return play((view, seconds) -> input);
  }

  /** Sets its frames a second, from 1 to 1,000. The default is 60. */
  public MatchClient<I> frameRate(double framesPerSecond) {
    if (!(framesPerSecond >= 1 && framesPerSecond <= 1000)) {
      throw new IllegalArgumentException(
          "The frame rate is " + framesPerSecond + ". Use 1 to 1000.");
    }
    frameNanos = NANOS_PER_SECOND / framesPerSecond;
    return this;
  }

  /** Has it run no frame for a while, as when a game loads a level. */
  public MatchClient<I> stall(Duration length) {
    nextFrameNanos = Math.max(nextFrameNanos, (double) (match.nowNanos() + length.toNanos()));
    return this;
  }

  @Override
  public String toString() {
    return "client " + index;
  }

  void attach(GameClient<I> built) {
    game = built;
  }

  long nextFrameNanos() {
    return (long) nextFrameNanos;
  }

  I runFrame() {
    nextFrameNanos += frameNanos;
    I input = bot.play(game(), (double) (match.nowNanos() - botSinceNanos) / NANOS_PER_SECOND);
    game().update(input);
    return input;
  }
}
