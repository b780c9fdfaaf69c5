package dev.netcode.testkit;

import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.HostedMatch;
import org.jspecify.annotations.Nullable;

/** Ties a {@link Match} to the match that its host opens under a name. */
final class HostedName {
  final MatchHost owner;
  final String name;
  final Match<?> match;
  private @Nullable HostedMatch handle;
  private boolean closed;

  HostedName(MatchHost owner, String name, Match.Builder<?> builder) {
    this.owner = owner;
    this.name = name;
    match = builder.hostedAs(this);
  }

  /** Says whether the host has yet to open the match. */
  boolean isWaiting() {
    return handle == null && !closed;
  }

  boolean hasEnded() {
    return handle == null ? closed : !handle.isOpen();
  }

  /** Says whether a client is still on its way in. */
  boolean hasNewcomer() {
    return match.clients().stream()
        .anyMatch(client -> client.game().playerId() < 0 && client.game().disconnect() == null);
  }

  /** Says whether nothing more can happen in it. */
  boolean isOver() {
    return hasEnded()
        && match.clients().stream().allMatch(client -> client.game().disconnect() != null);
  }

  void opening(HostedMatch opened, GameServerBuilder<?> server) {
    handle = opened;
    addHooks(match, server);
  }

  /** Gives the match its server, once the host has built it. */
  void noteServer() {
    if (!match.isOpened() && handle != null && handle.server() != null) {
      setServer(match, handle.server());
    }
  }

  void close() {
    closed = true;
    if (handle != null) {
      handle.close();
    }
  }

  @SuppressWarnings("unchecked") // The input types are compared first.
  private static <I> void addHooks(Match<I> match, GameServerBuilder<?> server) {
    if (server.game().blankInput().getClass() != match.game().blankInput().getClass()) {
      match.reportFailure(
          "The host opened the game " + server.game().name() + ". Give that game to match().");
    } else {
      match.addHooks((GameServerBuilder<I>) server);
    }
  }

  @SuppressWarnings("unchecked") // A server of another game has failed the match already.
  private static <I> void setServer(Match<I> match, GameServer<?> server) {
    match.opened((GameServer<I>) server);
  }
}
