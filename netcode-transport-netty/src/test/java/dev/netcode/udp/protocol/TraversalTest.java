package dev.netcode.udp.protocol;

import static dev.netcode.udp.protocol.HomeNetwork.Ports.KEPT;
import static dev.netcode.udp.protocol.HomeNetwork.Ports.RANDOM_FOR_EACH_PEER;
import static dev.netcode.udp.protocol.HostedMatch.RELAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.protocol.HomeNetwork.Ports;
import dev.netcode.udp.protocol.HomeNetwork.Router;
import dev.netcode.udp.protocol.HostedMatch.Guest;
import java.util.*;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays real games through models of home routers, with delay and loss. */
class TraversalTest {
  private static final DhKey OTHER_KEY = DhKey.generate(new Random(9));
  private static final byte[] NONE = {};

  @Test
  void routersThatKeepPortsGoDirectWithNoReset() {
    HostedMatch match = new HostedMatch(1, KEPT).startHost();
    Guest guest = match.join(KEPT);
    int playing = guest.controlsWithin(2000);
    match.within(5000 - playing, "direct", () -> isDirect(match, guest));
    match.relay.endpoint = null;
    match.run(3000);
    guest.controlsWithin(500);
    assertThat(guest.client.stats().resets()).isZero();
  }

  @Test
  void aGameInPlayMovesToADirectPathAndBack() {
    HostedMatch match = new HostedMatch(2, KEPT).startHost();
    blockDirectPaths(match);
    Guest guest = match.join(KEPT);
    guest.controlsWithin(2000);
    match.run(8000);
    assertThat(match.players.get(0).address()).isEqualTo("relayed");
    match.net.blocked = (from, to) -> false;
    match.within(5000, "direct", () -> isDirect(match, guest));
    match.run(2000);
    assertThat(guest.client.stats().resets()).isZero();

    blockDirectPaths(match);
    guest.controlsWithin(3000);
    assertThat(guest.traversal.isRelayed()).isTrue();
    assertThat(match.players).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "KEPT, RANDOM_FOR_EACH_PEER",
    "RANDOM_FOR_EACH_PEER, KEPT",
    "RANDOM_FOR_EACH_PEER, RANDOM_FOR_EACH_PEER"
  })
  void randomPortsPlayThroughTheRelay(Ports host, Ports friend) {
    HostedMatch match = new HostedMatch(3, host).startHost();
    Guest guest = match.join(friend);
    guest.controlsWithin(2000);
    match.run(25_000); // Longer than a cookie and than the relay's idle time.
    guest.controlsWithin(500);
    assertThat(guest.traversal.isRelayed()).isTrue();
    assertThat(guest.client.stats().resets()).isZero();
  }

  @Test
  void oneHomeIsDirectEvenIfTheRelayIsDown() {
    HostedMatch match = new HostedMatch(4, RANDOM_FOR_EACH_PEER).startHost();
    match.relay.endpoint = null;
    Guest guest = match.join(match.home, match.invite, NONE);
    guest.controlsWithin(2000);
    assertThat(isDirect(match, guest)).isTrue();
  }

  @Test
  void noRelayIsContactedUnlessNamed() {
    HostedMatch match = new HostedMatch(5, KEPT).startHost(OTHER_KEY, null, ServerLimits.DEFAULT);
    assertThat(match.host.destinations).isEmpty();
    Guest guest = match.join(match.home, match.invite, NONE);
    guest.controlsWithin(2000);
    assertThat(match.join(KEPT).endsWithin(11_000).detail()).contains("names no relay");
    assertThat(match.host.destinations).containsExactly(guest.machine.address);
    assertThat(guest.machine.destinations).containsExactly(match.host.address);
  }

  @ParameterizedTest
  @EnumSource
  void controlIsBackAfterARouterForgets(Ports ports) {
    HostedMatch match = new HostedMatch(6, ports).startHost();
    Guest guest = match.join(ports);
    guest.controlsWithin(2000);
    for (boolean newPorts : List.of(false, true)) {
      for (Router router : List.of(match.home, guest.router)) {
        match.run(4000);
        router.forget(newPorts);
        guest.controlsWithin(3000);
      }
    }
    assertThat(match.players).hasSize(1);
  }

  @Test
  void aRelayRestartLeavesDirectGamesAloneAndRelayedOnesRecover() {
    HostedMatch match = new HostedMatch(7, KEPT).startHost();
    Guest direct = match.join(KEPT);
    Guest relayed = match.join(RANDOM_FOR_EACH_PEER);
    match.run(3000);
    match.relay.endpoint = null;
    for (int i = 0; i < 10; i++) {
      direct.controlsWithin(400);
    }
    match.startRelay();
    relayed.controlsWithin(2000);
    assertThat(direct.client.stats().resets()).isZero();
    assertThat(match.players).hasSize(2);
  }

  @Test
  void theHostsLimitForAnAddressCountsPlayersAndNotTheRelay() {
    HostedMatch match =
        new HostedMatch(8, RANDOM_FOR_EACH_PEER)
            .startHost(OTHER_KEY, RELAY, new ServerLimits(16, 1, 400, 20));
    Guest first = match.join(KEPT);
    first.controlsWithin(2000);
    match.join(KEPT).controlsWithin(2000);
    assertThat(match.join(first.router, match.invite, NONE).endsWithin(2000).detail())
        .contains("address");
    assertThat(match.players).hasSize(2);
  }

  @Test
  void nobodyJoinsWithoutThePassword() {
    HostedMatch match = new HostedMatch(9, KEPT).startHost();
    InviteContent real = match.invite;
    var guessed = new InviteContent(real.pin(), real.room(), real.password() ^ 1, RELAY, List.of());
    for (Guest guest :
        List.of(
            match.join(match.net.new Router(KEPT), guessed, NONE),
            match.join(match.home, VirtualNet.ANONYMOUS))) {
      assertThat(guest.endsWithin(2000))
          .isEqualTo(
              new Disconnect(Reason.REFUSED, "This game can be joined only with its invite"));
    }
    assertThat(match.players).isEmpty();
  }

  @Test
  void aHostWithAnotherKeyFailsThePin() {
    HostedMatch match = new HostedMatch(10, KEPT).startHost();
    InviteContent real = match.invite;
    var other = new InviteContent("0".repeat(32), real.room(), real.password(), RELAY, List.of());
    Guest guest = match.join(match.net.new Router(KEPT), other, NONE);
    assertThat(guest.endsWithin(2000).reason()).isEqualTo(Reason.WRONG_KEY);
    assertThat(match.players).isEmpty();
  }

  @Test
  void aFriendComesBackAsTheSamePlayerAfterTheHostRestarts() {
    HostedMatch match = new HostedMatch(11, KEPT).startHost();
    InviteContent first = match.invite;
    match.join(match.net.new Router(KEPT), first, new byte[] {1}).controlsWithin(2000);
    match.join(match.net.new Router(KEPT), first, new byte[] {2}).controlsWithin(2000);
    match.startHost();
    match.join(match.net.new Router(RANDOM_FOR_EACH_PEER), first, new byte[] {1});
    match.within(2000, "joined", () -> match.players.size() == 3);
    assertThat(match.players.get(2).identity())
        .isEqualTo(match.players.get(0).identity())
        .isNotEqualTo(match.players.get(1).identity());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOutdatedInviteSaysSo(boolean withRelay) {
    HostedMatch match = new HostedMatch(12, KEPT);
    InviteContent old =
        match.startHost(VirtualNet.KEY, withRelay ? RELAY : null, ServerLimits.DEFAULT).invite;
    match.startHost(OTHER_KEY, old.relay(), ServerLimits.DEFAULT).run(16_000);
    Guest guest = match.join(withRelay ? match.net.new Router(KEPT) : match.home, old, NONE);
    assertThat(guest.endsWithin(3500).detail()).contains("out of date");
  }

  @Test
  void anInviteWhoseHostHasJustLeftAsksForANewOne() {
    HostedMatch match = new HostedMatch(13, KEPT).startHost();
    match.host.endpoint = null;
    assertThat(match.join(KEPT).endsWithin(11_000).detail()).contains("new invite");
  }

  @Test
  void aGuestWhoseConnectionHasEndedFallsSilent() {
    HostedMatch match = new HostedMatch(14, KEPT).startHost();
    Guest guest = match.join(KEPT);
    guest.controlsWithin(2000);
    match.players.get(0).kick("Enough");
    guest.endsWithin(2000);
    match.run(4000);
    long sent = guest.machine.datagramsSent;
    match.run(4000);
    assertThat(guest.machine.datagramsSent).isEqualTo(sent);
  }

  @Test
  void anIdleHostSoonRepeatsARegistrationThatWasLost() {
    HostedMatch match = new HostedMatch(15, KEPT).startHost();
    match.net.loss = 0;
    match.relay.endpoint = null;
    long sent = match.host.datagramsSent;
    match.within(2500, "a registration", () -> match.host.datagramsSent > sent);
    match.run(100);
    match.startRelay();
    match.within(700, "registered", () -> ((RelayEndpoint) match.relay.endpoint).hosts() == 1);
  }

  @Test
  void aLostIntroductionIsSoonRepeated() {
    HostedMatch match = new HostedMatch(16, RANDOM_FOR_EACH_PEER).startHost();
    match.net.loss = 0;
    match.net.blocked = (from, to) -> to.getAddress().equals(match.home.outer);
    match.join(KEPT);
    match.run(250);
    match.net.blocked = (from, to) -> false;
    match.within(650, "joined", () -> !match.players.isEmpty());
  }

  /** For a long sweep, set the system property {@code traversal.seeds}. */
  @Test
  void randomFaults() {
    Map<String, IntSummaryStatistics> millis = new TreeMap<>();
    List<String> failures = new ArrayList<>();
    // Seed 705 loses the first snapshot.
    for (int seed :
        IntStream.concat(
                IntStream.of(705), IntStream.range(0, Integer.getInteger("traversal.seeds", 4)))
            .toArray()) {
      try {
        playWithFaults(seed, millis);
      } catch (AssertionError failure) {
        failures.add("seed " + seed + ": " + failure.getMessage());
      }
    }
    if (Integer.getInteger("traversal.seeds") != null) {
      millis.forEach((what, times) -> System.out.println(what + ": " + times));
    }
    assertThat(failures).isEmpty();
  }

  private static void playWithFaults(int seed, Map<String, IntSummaryStatistics> millis) {
    Ports host = seed % 4 == 1 || seed % 8 == 7 ? RANDOM_FOR_EACH_PEER : KEPT;
    Ports friend = seed % 4 == 3 ? RANDOM_FOR_EACH_PEER : KEPT;
    HostedMatch match = new HostedMatch(seed, host);
    Random random = match.net.random;
    match.net.delayMillis = random.nextInt(2, 41);
    match.net.jitterMillis = random.nextInt(11);
    match.net.loss = random.nextDouble(0.03);
    Guest guest = match.startHost().join(friend);
    int playing = guest.controlsWithin(2000);
    note(millis, "playing", playing);
    if (host == KEPT && friend == KEPT) {
      int more = match.within(5000 - playing, "direct", () -> isDirect(match, guest));
      note(millis, "direct", playing + more);
    }
    for (int i = 0; i < 4; i++) {
      match.run(random.nextInt(1000, 5000));
      int fault = random.nextInt(5);
      switch (fault) {
        case 0 -> match.home.forget(random.nextBoolean());
        case 1 -> guest.router.forget(random.nextBoolean());
        case 2 -> List.of(match.home, guest.router).forEach(router -> router.forget(true));
        case 3 -> match.startRelay();
        default -> blockDirectPaths(match);
      }
      String name = fault < 3 ? "forgotten" : fault == 3 ? "restart" : "dead path";
      note(millis, name, guest.controlsWithin(3000));
      match.net.blocked = (from, to) -> false;
    }
    assertThat(match.players).hasSize(1);
  }

  private static void note(Map<String, IntSummaryStatistics> millis, String what, int taken) {
    millis.computeIfAbsent(what, first -> new IntSummaryStatistics()).accept(taken);
  }

  private static void blockDirectPaths(HostedMatch match) {
    match.net.blocked = (from, to) -> !from.equals(RELAY) && !to.equals(RELAY);
  }

  private static boolean isDirect(HostedMatch match, Guest guest) {
    return !guest.traversal.isRelayed() && match.players.get(0).address().equals("direct");
  }
}
