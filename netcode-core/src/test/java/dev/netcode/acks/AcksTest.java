package dev.netcode.acks;

import static dev.netcode.acks.SimulatedPath.MILLI;
import static dev.netcode.acks.SimulatedPath.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AcksTest {
  private final Peer server = new Peer();
  private final Peer client = new Peer();
  private final SimulatedPath down = new SimulatedPath(1, 50 * MILLI);
  private final SimulatedPath up = new SimulatedPath(2, 50 * MILLI);
  private int burst = 1;
  private int snapshotMillis = 33;
  private int tickMillis = 16;
  private long now;

  @ParameterizedTest
  @ValueSource(longs = {0, -5 * SECOND, Long.MAX_VALUE - 2 * SECOND})
  void measuresRoundTripsWithoutTheHold(long originNanos) {
    server.originNanos = originNanos;
    client.originNanos = originNanos - SECOND;
    snapshotMillis = 100;
    assertThat(client.acks.hasRoundTrip()).isFalse();
    run(5);
    for (Peer peer : new Peer[] {server, client}) {
      assertThat(peer.acks.hasRoundTrip()).isTrue();
      assertThat(peer.acks.roundTripNanos()).isCloseTo(100 * MILLI, within(MILLI));
      assertThat(peer.acks.latestRoundTripNanos()).isCloseTo(100 * MILLI, within(MILLI));
      assertThat(peer.acks.jitterNanos()).isLessThan(MILLI);
      assertThat(peer.lost.cardinality()).isZero();
    }
  }

  @Test
  void relearnsARoundTripFarAboveTheTimeout() {
    run(2);
    down.delayNanos = 2 * SECOND;
    run(14);
    assertThat(server.acks.latestRoundTripNanos()).isCloseTo(2_050 * MILLI, within(MILLI));
    int lostBefore = server.lost.cardinality();
    run(5);
    assertThat(server.lost.cardinality()).isEqualTo(lostBefore);
  }

  @Test
  void catchesUpAfterMissingMoreThanHalfOfTheSequences() {
    client.store(server.write(0), 0);
    for (int missed = 0; missed < 150_000; missed++) {
      server.write(0);
    }
    client.store(server.write(120 * SECOND), 120 * SECOND);
    server.store(client.write(120 * SECOND), 120 * SECOND);
    assertThat(server.delivered.stream()).containsExactly(150_001);
  }

  @Test
  void declaresALossAtTheFirstLaterAck() {
    server.write(0);
    client.store(server.write(16 * MILLI), 20 * MILLI);
    server.store(client.write(20 * MILLI), 24 * MILLI);
    assertThat(server.lost.stream()).containsExactly(0);
    assertThat(server.delivered.stream()).containsExactly(1);
  }

  @Test
  void acknowledgesOnlyWhatWasStored() {
    client.read(server.write(0), 0);
    client.store(server.write(16 * MILLI), 16 * MILLI);
    client.read(server.write(32 * MILLI), 32 * MILLI);
    server.store(client.write(40 * MILLI), 40 * MILLI);
    assertThat(server.delivered.stream()).containsExactly(1);
    assertThat(client.acks.incomingLoss()).isZero();
    assertThat(server.acks.outgoingLoss()).isEqualTo(0.5);
  }

  @Test
  void learnsToWaitForReorderedDatagrams() {
    snapshotMillis = 16;
    down.jitterNanos = 30 * MILLI;
    run(30);
    assertThat(server.lost.cardinality()).isBetween(1, 15);
    assertThat(server.acks.outgoingLoss()).isLessThan(0.01);
    assertThat(client.acks.incomingLoss()).isLessThan(0.02);
    assertThat(server.acks.jitterNanos()).isBetween(8 * MILLI, 30 * MILLI);
  }

  @Test
  void twoBurstsStayWithinTheAckBitsOfASlowClient() {
    burst = 16;
    tickMillis = 66;
    down.loss = 0.05;
    run(30);
    BitSet falseAlarms = (BitSet) server.lost.clone();
    falseAlarms.and(client.stored);
    assertThat(falseAlarms.cardinality()).isLessThan(server.sentCount / 100);
    assertThat(client.acks.incomingLoss()).isCloseTo(0.05, within(0.035));
    assertThat(server.acks.outgoingLoss()).isCloseTo(0.05, within(0.035));
  }

  @Test
  void everyHistoryTravelsTrueForAtLeastTwentyOneDatagrams() {
    Random random = new Random(3);
    AckHeader header = new AckHeader();
    for (int round = 0; round < 20_000; round++) {
      long history = -1;
      for (int gaps = random.nextInt(1 << random.nextInt(8)); gaps > 0; gaps--) {
        history &= ~(2L << random.nextInt(63));
      }
      BitWriter out = new BitWriter();
      AckHeader.write(out, 7, history, 0);
      header.read(new BitReader().wrap(out.toByteArray()));
      assertThat(header.reach()).isBetween(Long.bitCount(~history) <= 2 ? 64 : 21, 64);
      assertThat(header.history()).isEqualTo(history & (-1L >>> (64 - header.reach())));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"down", "up", "both", "held"})
  void survivesMinuteLongFaultsAtTheHighestRateAcrossWraps(String fault) {
    burst = 16;
    snapshotMillis = 8;
    down.duplication = 0.02;
    for (int round = 0; round < 3; round++) {
      down.loss = fault.equals("down") || fault.equals("both") ? 1 : 0.1;
      up.loss = fault.equals("up") || fault.equals("both") ? 1 : 0.1;
      up.delayNanos = fault.equals("held") ? 60 * SECOND : 50 * MILLI;
      run(60);
      assertThat(server.unresolvedCount()).isLessThanOrEqualTo(Acks.WINDOW);
      down.loss = 0;
      up.loss = 0;
      up.delayNanos = 50 * MILLI;
      run(1);
      assertThat(server.delivered.get(server.sentCount - 400)).isTrue();
      assertThat(client.delivered.get(client.sentCount - 20)).isTrue();
    }
    assertThat(server.sentCount).isGreaterThan(1 << 18);
    server.delivered.andNot(client.stored);
    client.delivered.andNot(server.stored);
    assertThat(server.delivered.cardinality() + client.delivered.cardinality()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {1 << 9, 1 << 14, 1 << 16, 60 * 128 * 16})
  void aDelayedAckIsNotTakenForANewerDatagram(int sentSince) {
    client.store(server.write(0), 0);
    byte[] delayed = client.write(0);
    while (server.sentCount <= sentSince) {
      server.write(0);
    }
    server.store(delayed, 0);
    assertThat(server.delivered.cardinality()).isZero();
  }

  @Test
  void resolvesEverythingByTimeWhenAcksStop() {
    run(1);
    server.acks.expire(now + 100 * MILLI);
    assertThat(server.lost.cardinality()).isZero();
    server.acks.expire(now + 500 * MILLI);
    assertThat(server.lost.cardinality()).isPositive();
    assertThat(server.unresolvedCount()).isZero();
  }

  @Test
  void duplicatesAndOldDatagramsAreStale() {
    byte[] tooOld = server.write(0);
    byte[] oldest = server.write(0);
    byte[] newest = oldest;
    while (server.sentCount <= 64) {
      newest = server.write(0);
    }
    assertThat(client.read(newest, 0)).isEqualTo(64);
    assertThat(client.read(newest, 0)).isEqualTo(Acks.STALE);
    assertThat(client.read(tooOld, 0)).isEqualTo(Acks.STALE);
    assertThat(client.read(oldest, 0)).isEqualTo(1);
  }

  @Test
  void refusesAnAckOfWhatWasNeverSent() {
    client.store(server.write(0), 0);
    assertThatThrownBy(() -> new Peer().read(client.write(0), 0))
        .isInstanceOf(MalformedException.class);
  }

  @Test
  void randomHeadersThrowOnlyMalformed() {
    Random random = new Random(4);
    int malformed = 0;
    for (int round = 0; round < 200_000; round++) {
      server.write(round * MILLI);
      byte[] bytes = new byte[random.nextInt(10)];
      random.nextBytes(bytes);
      try {
        server.read(bytes, round * MILLI);
      } catch (MalformedException expected) {
        malformed++;
      }
    }
    assertThat(malformed).isBetween(1, 199_999);
    assertThat(server.unresolvedCount()).isBetween(0, Acks.WINDOW);
  }

  private void run(int seconds) {
    for (long end = now + seconds * SECOND; now < end; now += MILLI) {
      if (now / MILLI % snapshotMillis == 0) {
        step(server, up, down, burst);
      }
      if (now / MILLI % tickMillis == 0) {
        step(client, down, up, 1);
      }
    }
  }

  private void step(Peer peer, SimulatedPath in, SimulatedPath out, int datagrams) {
    in.poll(now, peer::store);
    peer.acks.expire(peer.originNanos + now);
    for (int count = 0; count < datagrams; count++) {
      out.send(peer.write(now), 8, now);
    }
  }
}
