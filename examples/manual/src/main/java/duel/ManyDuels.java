package duel;

import dev.netcode.client.GameClient;
import dev.netcode.server.GameHost;
import dev.netcode.server.GameHostBuilder;
import dev.netcode.server.HostStats;
import dev.netcode.server.HostedMatch;
import dev.netcode.server.MatchProblem;
import dev.netcode.udp.Tickets;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import duel.Duel.Move;
import java.time.Duration;

/** Many matches behind one port, as the manual shows them. */
public final class ManyDuels {
  private ManyDuels() {}

  public static void serve() {
    GameHost host = GameHost.builder().onDemand(match -> Duel.server()).build(UdpServer.bind(7777));
    host.run(Thread::new);
  }

  public static GameClient<Move> join(String address) {
    return GameClient.builder(Duel.GAME).match("friday").build(UdpClient.connect(address, 7777));
  }

  public static GameHostBuilder duelsOnly() {
    return GameHost.builder()
        .onDemand(match -> match.name().startsWith("duel-") ? Duel.server().maxPlayers(2) : null)
        .onProblem(
            problem -> {
              if (problem.kind() == MatchProblem.Kind.FAULT) {
                problem.match().drain();
              }
            });
  }

  public static HostedMatch openFinal(GameHost host) {
    HostedMatch match = host.open("final", Duel.server().maxPlayers(2));
    match.endWhenEmpty(Duration.ofMinutes(5));
    return match;
  }

  public static GameHost ticketed(UdpServer udp, byte[] secret) {
    return GameHost.builder()
        .admission(Tickets.withSecret(secret).admission(udp.fingerprint()))
        .onDemand(match -> Duel.server())
        .build(udp);
  }

  public static String matchmake(byte[] secret, String fingerprint) {
    return Tickets.withSecret(secret).issue(fingerprint, "player-42", "duel-17");
  }

  public static void callOff(HostedMatch match) {
    match.execute(world -> world.players().forEach(player -> player.kick("The match is off.")));
  }

  public static String describe(GameHost host) {
    HostStats stats = host.stats();
    return stats.totals().players() + " players in " + stats.matches() + " matches";
  }
}
