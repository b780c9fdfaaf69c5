package dev.netcode.testkit.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.game.GameFault;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.MatchObserver;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records one match for a {@link Report}. It follows the first {@value #MAX_CLIENTS} clients, and
 * holds about 2 MB for each however long the match runs.
 *
 * @param <I> the input record
 */
public final class RunRecorder<I> implements MatchObserver<I> {
  /** The most clients of a match that are recorded. */
  public static final int MAX_CLIENTS = 32;

  private static final List<String> INVARIANTS =
      List.of(
          "Replays used exactly the stored inputs after the server's tick",
          "Clients reset when they lacked history, and only then");

  private final String name;
  private final Runnable whenClosing;
  private final List<ClientRecorder> clients = new ArrayList<>();
  private final Verdicts verdicts = new Verdicts();
  private @Nullable Match<I> match;
  private @Nullable GameFault firstFault;
  private long faults;
  private boolean failed;

  /** Starts a recording that belongs to no report yet. See {@link Report#add}. */
  public RunRecorder(String name) {
    this(name, () -> {});
  }

  RunRecorder(String name, Runnable whenClosing) {
    this.name = name;
    this.whenClosing = whenClosing;
  }

  /** Adds a verdict on this run. The detail may be empty. */
  public RunRecorder<I> verdict(String claim, boolean holds, String detail) {
    verdicts.add(claim, holds, detail);
    return this;
  }

  @Override
  public void serverStarting(Match<I> starting, GameServerBuilder<I> server) {
    if (match != null) {
      throw new IllegalStateException(
          "This recorder has a match already. Call Report.record once for each match.");
    }
    match = starting;
    server.onFault(this::faulted);
  }

  @Override
  public void clientJoining(MatchClient<I> client, GameClientBuilder<I> builder) {
    if (client.index() < MAX_CLIENTS) {
      ClientRecorder recorder = new ClientRecorder(client.match(), client, builder.game());
      // A client that failed to build has left its index free.
      clients.subList(client.index(), clients.size()).clear();
      clients.add(recorder);
      builder.measureFields().onTick(recorder::ticked).onFault(this::faulted);
    }
  }

  @Override
  public void frameEnded(MatchClient<I> client, I input) {
    if (client.index() < clients.size()) {
      clients.get(client.index()).frameEnded();
    }
  }

  @Override
  public void drained(Match<I> drained) {
    verdicts.add("Clients equal the server after draining", true, drained.toString());
  }

  @Override
  public void failed(Match<I> failing, AssertionError failure) {
    failed = true;
    verdicts.add("The match's checks", false, String.valueOf(failure.getMessage()));
  }

  @Override
  public void closing(Match<I> closing) {
    whenClosing.run();
  }

  int clientCount() {
    return match == null ? 0 : Math.min(MAX_CLIENTS, match.clients().size());
  }

  JsonObject toJson(int rowsPerClient) {
    JsonArray clientsJson = new JsonArray();
    clients.subList(0, clientCount()).forEach(each -> clientsJson.add(each.toJson(rowsPerClient)));
    JsonArray verdictsJson = verdicts.toJson();
    JsonObject json = new JsonObject();
    json.addProperty("name", Json.text(name));
    json.add("verdicts", verdictsJson);
    json.add("clients", clientsJson);
    if (match != null) {
      json.addProperty("game", Json.text(match.game().name()));
      // As text, because a script's numbers hold only 53 bits.
      json.addProperty("seed", Long.toString(match.seed()));
      json.addProperty("tickRate", match.game().tickRate());
      json.addProperty("clientsLeftOut", match.clients().size() - clientCount());
      if (match.checksInvariants() && !failed) {
        INVARIANTS.forEach(claim -> verdictsJson.add(Verdicts.toJson(claim, true, "")));
      }
      verdictsJson.add(
          Verdicts.toJson(
              "No motor or hook threw",
              firstFault == null,
              firstFault == null ? "" : faults + " in all. First: " + firstFault.getMessage()));
    }
    return json;
  }

  private void faulted(GameFault fault) {
    if (faults++ == 0) {
      firstFault = fault;
    }
  }
}
