package dev.netcode.server;

import dev.netcode.transport.Admission;
import dev.netcode.transport.MatchNames;
import dev.netcode.transport.ServerTransport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sets up a {@link GameHost}. */
public final class GameHostBuilder {
  @Nullable Function<HostedMatch, @Nullable GameServerBuilder<?>> factory;
  @Nullable Admission admission;
  String defaultMatch = "";
  int maxMatches = 1024;
  int maxMatchesPerAddress = 8;
  int threads = Runtime.getRuntime().availableProcessors();
  long emptyLimitNanos = 10_000_000_000L;
  final List<Consumer<MatchProblem>> onProblem = new ArrayList<>();
  final List<BiConsumer<HostedMatch, GameServerBuilder<?>>> onOpen = new ArrayList<>();

  GameHostBuilder() {}

  /** Returns a builder with the same settings and hooks, which can be changed on its own. */
  public GameHostBuilder copy() {
    GameHostBuilder copy = new GameHostBuilder();
    copy.factory = factory;
    copy.admission = admission;
    copy.defaultMatch = defaultMatch;
    copy.maxMatches = maxMatches;
    copy.maxMatchesPerAddress = maxMatchesPerAddress;
    copy.threads = threads;
    copy.emptyLimitNanos = emptyLimitNanos;
    copy.onProblem.addAll(onProblem);
    copy.onOpen.addAll(onOpen);
    return copy;
  }

  /**
   * Opens a match when a client wants one that is not open. The function runs on a worker, and may
   * run for several matches at once. It returns the match's server, or null to refuse the name.
   * Make whatever the match's hooks keep inside it, so that no two matches share it.
   */
  public GameHostBuilder onDemand(
      Function<HostedMatch, @Nullable GameServerBuilder<?>> newFactory) {
    factory = newFactory;
    return this;
  }

  /**
   * Sets who may join, and may say which match. It is asked before any match is opened, on the
   * host's thread, and has 10 seconds to answer. A match's own admission is asked afterwards.
   */
  public GameHostBuilder admission(Admission newAdmission) {
    admission = newAdmission;
    return this;
  }

  /**
   * Sets the match for a client that names none, and whose admission names none either. It is
   * opened on demand like any other. By default such a client is refused.
   */
  public GameHostBuilder defaultMatch(String name) {
    defaultMatch = MatchNames.normalize(name);
    return this;
  }

  /** Sets how many matches may be open at once. The default is 1,024. */
  public GameHostBuilder maxMatches(int matches) {
    maxMatches = checkedCount("The most matches", matches);
    return this;
  }

  /**
   * Sets how many of the open matches the clients at one address may have caused by naming them.
   * Those that the admission names do not count. The default is 8.
   */
  public GameHostBuilder maxMatchesPerAddress(int matches) {
    maxMatchesPerAddress = checkedCount("The most matches for an address", matches);
    return this;
  }

  /**
   * Sets how many threads update matches in {@link GameHost#run}. The default is one for each core.
   */
  public GameHostBuilder threads(int count) {
    threads = checkedCount("The number of threads", count);
    return this;
  }

  /**
   * Sets {@link HostedMatch#endWhenEmpty} for matches that are opened on demand. The default is 10
   * seconds.
   */
  public GameHostBuilder endWhenEmpty(@Nullable Duration wait) {
    emptyLimitNanos = checkedEmptyNanos(wait);
    return this;
  }

  /**
   * Adds a hook for the problems of matches, which are logged too. It gets each kind at most once
   * in 10 seconds for each match. It runs on any of the host's threads, and must not block.
   */
  public GameHostBuilder onProblem(Consumer<MatchProblem> hook) {
    onProblem.add(hook);
    return this;
  }

  /**
   * Adds a hook that runs just before each match's server is built, on the thread that builds it.
   * It gets the match's own copy of the builder, to add the hooks that every match should have.
   */
  public GameHostBuilder onOpen(BiConsumer<HostedMatch, GameServerBuilder<?>> hook) {
    onOpen.add(hook);
    return this;
  }

  /** Makes a host, which owns the transport from now on. */
  public GameHost build(ServerTransport transport) {
    return new GameHost(copy(), transport);
  }

  static long checkedEmptyNanos(@Nullable Duration wait) {
    if (wait != null && (wait.isNegative() || wait.compareTo(Duration.ofDays(1)) > 0)) {
      throw new IllegalArgumentException(
          "The wait for an empty match is " + wait + ". Use 0 to 24 hours, or null.");
    }
    return wait == null ? MatchRunner.NEVER : wait.toNanos();
  }

  private static int checkedCount(String what, int count) {
    if (count < 1) {
      throw new IllegalArgumentException(what + " is " + count + ". Use 1 or more.");
    }
    return count;
  }
}
