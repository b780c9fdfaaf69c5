package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.testkit.whole.Range.Parcel;
import dev.netcode.transport.Disconnect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MessagesTest {
  private static final int LIMIT = 1 << 20;

  private final List<Integer> down = new ArrayList<>();
  private final List<Integer> up = new ArrayList<>();
  private final GameClientBuilder<Move> client =
      GameClient.builder(Range.GAME).onMessage(Parcel.class, parcel -> down.add(checked(parcel)));

  @Test
  void messagesUpToTheLimitArriveInOrderAndOneOverItFailsAtTheCall() {
    try (Match<Move> match =
        Match.start(
            Range.server().onMessage(Parcel.class, (player, parcel) -> up.add(checked(parcel))),
            1)) {
      MatchClient<Move> sender =
          match.join(client, lag(100).withLoss(0.05).withReordering(0.05).withDuplication(0.05));
      match.run(ofSeconds(2));
      for (Consumer<Parcel> send :
          List.<Consumer<Parcel>>of(sender.game()::send, Range.player(match, 0)::send)) {
        send.accept(Parcel.of(1, LIMIT - 1));
        send.accept(Parcel.of(2, LIMIT));
        assertThatIllegalArgumentException()
            .isThrownBy(() -> send.accept(Parcel.of(3, LIMIT + 1)))
            .withMessageContaining("1048576");
        send.accept(Parcel.of(4, 10));
      }
      match.runUntil(() -> up.size() == 3 && down.size() == 3, ofSeconds(30));
    }
    assertThat(up).containsExactly(1, 2, 4);
    assertThat(down).containsExactly(1, 2, 4);
  }

  @Test
  void aLargeMessageEachWayDelaysNeitherInputsNorSnapshots() {
    try (Match<Move> match =
        Match.start(
            Range.server().onMessage(Parcel.class, (player, parcel) -> up.add(checked(parcel))),
            2)) {
      MatchClient<Move> sender =
          match
              .join(client, lag(100).withBoth(link -> link.withBandwidth(5_000_000, 500_000)))
              .hold(Move.RUN);
      match.run(ofSeconds(1));
      match.join(lag(20)).hold(Move.RUN);
      match.run(ofSeconds(3));
      long missed = Range.player(match, 0).stats().inputsMissed();
      sender.game().send(Parcel.of(1, LIMIT));
      Range.player(match, 0).send(Parcel.of(2, LIMIT));
      while (up.isEmpty() || down.isEmpty()) {
        match.run(ofMillis(20));
        assertThat(match.nowNanos()).isLessThan(ofSeconds(15).toNanos());
        assertThat(sender.game().stats().extrapolating()).isFalse();
        float seen =
            sender.game().find(Range.hero(match, 1).id(), Hero.class).simulated().position().x();
        assertThat(Range.hero(match, 1).state().position().x() - seen)
            .isLessThan(Range.SPEED * 0.12f);
      }
      assertThat(Range.player(match, 0).stats().inputsMissed()).isEqualTo(missed);
    }
  }

  @Test
  void aFullQueuePushesBackAndLosesNothing() {
    try (Match<Move> match =
        Match.start(
            Range.server().onMessage(Parcel.class, (player, parcel) -> up.add(parcel.number())),
            3)) {
      GameClient<Move> sender = match.join(lag(20)).game();
      int sent = 0;
      while (sender.trySend(Parcel.of(sent, 300_000))) {
        sent++;
      }
      assertThat(sent).isEqualTo(13);
      assertThatIllegalStateException()
          .isThrownBy(() -> sender.send(Parcel.of(0, 300_000)))
          .withMessageContaining("trySend");
      match.run(ofSeconds(25));
      assertThat(up).isEqualTo(IntStream.range(0, sent).boxed().toList());
    }
  }

  @Test
  void onlyTheClientThatStopsAcknowledgingIsDropped() {
    List<String> left = new ArrayList<>();
    var server =
        Range.server()
            .onTick(world -> world.broadcast(Parcel.of((int) world.tick(), 2000)))
            .onLeave((player, why) -> left.add(player.id() + " " + why.reason()));
    try (Match<Move> match = Match.start(server, 4)) {
      for (int count = 0; count < 8; count++) {
        match.join(count == 0 ? client : GameClient.builder(Range.GAME), lag(20));
        match.run(ofMillis(100));
      }
      match.clients().get(7).stall(ofSeconds(60));
      match.run(ofSeconds(40));

      assertThat(left).containsExactly("8 " + Disconnect.Reason.LIMIT_EXCEEDED);
      assertThat(down)
          .isEqualTo(IntStream.range(down.get(0), down.get(0) + down.size()).boxed().toList());
      assertThat(match.world().tick() - down.get(down.size() - 1)).isLessThan(10);
    }
  }

  @Test
  void unreliableMessagesArriveAtMostOnceAndOnlyToTheirRecipients() {
    try (Match<Move> match = Match.start(Range.server(), 5)) {
      match.join(client, lag(50).withLoss(0.2).withDuplication(0.5));
      match.run(ofSeconds(2));
      match.join(
          GameClient.builder(Range.GAME).onMessage(Parcel.class, parcel -> up.add(0)), lag(50));
      match.run(ofSeconds(1));
      for (int number = 0; number < 100; number++) {
        Range.player(match, 0).sendUnreliable(Parcel.of(number, 9 * number));
        match.run(ofMillis(34));
      }
      match.run(ofSeconds(2));

      assertThatIllegalArgumentException()
          .isThrownBy(() -> Range.player(match, 0).sendUnreliable(Parcel.of(0, 1001)))
          .withMessageContaining("1000");
    }
    assertThat(down).doesNotHaveDuplicates().hasSizeBetween(65, 95);
    assertThat(up).isEmpty();
  }

  @Test
  void aMessageSentJustBeforeAKickOrACloseStillArrives() {
    try (Match<Move> match =
        Match.start(
            Range.server().onMessage(Parcel.class, (player, parcel) -> up.add(checked(parcel))),
            6)) {
      match.join(client, lag(50));
      match.run(ofSeconds(1));
      GameClient<Move> leaver = match.join(lag(50)).game();
      match.run(ofSeconds(1));
      Range.player(match, 0).send(Parcel.of(1, 500));
      Range.player(match, 0).kick("The match is over.");
      leaver.send(Parcel.of(2, 500));
      leaver.close();
      match.run(ofSeconds(1));
    }
    assertThat(down).containsExactly(1);
    assertThat(up).containsExactly(2);
  }

  private static int checked(Parcel parcel) {
    assertThat(parcel.data()).isEqualTo(Parcel.of(parcel.number(), parcel.data().length).data());
    return parcel.number();
  }
}
