package dev.netcode.server;

import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One match of a {@link GameHost}. Any thread may call these methods, and none of them blocks. */
public final class HostedMatch {
  private final MatchRunner runner;

  HostedMatch(MatchRunner runner) {
    this.runner = runner;
  }

  /** Returns its name, in lower case. */
  public String name() {
    return runner.name;
  }

  /**
   * Has it end once it has had no client and no player for so long, from 0 to a day. Null keeps it
   * open.
   */
  public HostedMatch endWhenEmpty(@Nullable Duration wait) {
    runner.emptyLimitNanos = GameHostBuilder.checkedEmptyNanos(wait);
    return this;
  }

  /**
   * Runs an action on the match's own thread, before its next update. What it throws is reported as
   * a fault. It never runs if the match ends first.
   *
   * @throws IllegalStateException if 4,096 actions are waiting
   */
  public void execute(Consumer<ServerWorld> action) {
    runner.submit(Objects.requireNonNull(action, "The action is null."));
  }

  /** Has it take no newcomers, and end when its last player has left. */
  public void drain() {
    runner.draining = true;
  }

  /** Has it end after its next update, as {@link GameServer#close} does. */
  public void close() {
    runner.closing = true;
  }

  /** Says whether it has yet to end. */
  public boolean isOpen() {
    return !runner.ended;
  }

  /** Returns its figures as of its last tick. */
  public ServerStats stats() {
    return runner.stats();
  }

  /**
   * Returns its server, or null before it is set up and after it has ended. Use the world only
   * where the match's hooks could: in a hook, in {@link #execute}, or between calls of {@link
   * GameHost#update}.
   */
  public @Nullable GameServer<?> server() {
    return runner.server;
  }

  @Override
  public String toString() {
    return "Match " + name();
  }
}
