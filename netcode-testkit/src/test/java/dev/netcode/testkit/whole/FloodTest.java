package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.netcode.bridge.Internals;
import dev.netcode.client.GameClient;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Parcel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloodTest {
  private static final int CHAT = -1;

  private final List<Integer> taken = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({
    "64, 1, 0, 256000",
    "4, 1, 1000, 256000",
    "4, 1, 20000, 256000",
    "12, 8, 1000, 256000",
    "4, 1, 200, 16000"
  })
  void aRelayedFloodDelaysNobodyElsesChat(int players, int flooders, int lineBytes, int budget) {
    var server =
        Range.server()
            .bytesPerSecond(budget)
            .onMessage(
                Parcel.class,
                (player, line) -> {
                  taken.add(line.number());
                  player.world().broadcast(line);
                });
    int[] heard = {0};
    var listener =
        GameClient.builder(Range.GAME)
            .onMessage(Parcel.class, line -> heard[0] += line.number() == CHAT ? 1 : 0);
    try (Match<Move> match = Match.builder(server).seed(1).withoutInvariants().start()) {
      GameClient<Move> talker = match.join(listener, lag(50)).game();
      for (int count = 1; count < players; count++) {
        match.join(GameClient.builder(Range.GAME).ignoreOtherEntities(), lag(50));
      }
      match.run(ofSeconds(1));
      Parcel line = Parcel.of(0, lineBytes);
      int seconds = players == 64 ? 10 : 40;
      for (int second = 0; second < seconds; second++) {
        for (int index = 1; index <= flooders; index++) {
          GameClient<Move> flooder = match.clients().get(index).game();
          while (flooder.trySend(line)) {}
        }
        match.run(ofSeconds(1));
      }
      assertThat(taken).hasSizeBetween(seconds, 300 * (seconds + 2) * flooders);
      assertThat((taken.size() - flooders) * lineBytes)
          .isLessThan(32_000 * (seconds + 2) * flooders);
      assertThat(Internals.ofClient(match.clients().get(1).game()).queuedBytes())
          .isGreaterThan(3 << 20);
      talker.send(Parcel.of(CHAT, 20));
      match.runUntil(() -> heard[0] == 1, ofMillis(flooders > 1 || budget < 256_000 ? 5000 : 500));
      assertThat(match.world().players()).hasSize(players);
    }
  }

  @Test
  void whatWaitsArrivesInOrderAtTheSetRateDespiteLoss() {
    try (Match<Move> match = Match.start(listening().messageRate(100, 20_000), 2)) {
      GameClient<Move> sender = match.join(lag(80).withLoss(0.2).withReordering(0.1)).game();
      IntStream.range(0, 1500).forEach(number -> sender.send(Parcel.of(number, 150)));
      match.run(ofSeconds(6));
      assertThat(taken).hasSizeBetween(500, 800);
      match.run(ofSeconds(10));
      assertThat(taken).isEqualTo(IntStream.range(0, 1500).boxed().toList());
    }
  }

  @Test
  void unreliableMessagesOverTheRateAreDroppedAndCounted() {
    try (Match<Move> match = Match.start(listening(), 3)) {
      GameClient<Move> sender = match.join(lag(50)).game();
      match.run(ofSeconds(1));
      for (int number = 0; number < 10_000; number++) {
        sender.sendUnreliable(Parcel.of(number, 0));
        match.run(ofMillis(1));
      }
      match.run(ofSeconds(1));
      assertThat(taken).hasSizeBetween(3400, 3610);
      assertThat(match.server().stats().drops())
          .containsEntry("unreliable-message", 10_000L - taken.size());
    }
  }

  @Test
  void anUploadGoesAtTheSpeedOfTheLinkAndDoesNotSilenceItsSender() {
    try (Match<Move> match = Match.start(listening(), 4)) {
      GameClient<Move> sender = match.join(lag(50)).game();
      sender.send(Parcel.of(1, 1 << 20));
      match.runUntil(() -> taken.size() == 1, ofSeconds(6));
      sender.send(Parcel.of(2, 20));
      match.runUntil(() -> taken.size() == 2, ofMillis(100));
      assertThat(taken).containsExactly(1, 2);
    }
  }

  @Test
  void aRateOfNothingIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Range.server().messageRate(0, 1))
        .withMessageContaining("1 or more");
  }

  private GameServerBuilder<Move> listening() {
    return Range.server().onMessage(Parcel.class, (player, parcel) -> taken.add(parcel.number()));
  }
}
