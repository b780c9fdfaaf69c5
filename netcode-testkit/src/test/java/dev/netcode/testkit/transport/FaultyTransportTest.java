package dev.netcode.testkit.transport;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.testkit.network.VirtualClient;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Shows that the conformance suite fails a client transport that has one fault. */
class FaultyTransportTest {
  enum Defect {
    LOSES_THE_CREDENTIAL(s -> s.acceptsEachClientOnceAndKeepsThemApart(), "a ticket"),
    SMALL_PAYLOAD(s -> s.datagramsAreCopiedAndArriveUnchanged(), "maxPayloadBytes"),
    KEEPS_THE_CALLERS_ARRAY(s -> s.datagramsAreCopiedAndArriveUnchanged(), "unchanged"),
    STAMPS_AT_THE_POLL(s -> s.arrivalTimesDoNotDependOnThePoll(), "No arrival time"),
    CLOCK_RUNS_BACKWARDS(s -> s.clocksAreMonotonic(), "a step of the clock"),
    POLL_BLOCKS(s -> s.callsDoNotBlock(), "the client's poll"),
    POLLS_UNTIL_QUIET(s -> s.aPollIsBounded(), "datagrams in one poll"),
    DROPS_THE_NEWEST(s -> s.aStalledClientLosesTheOldestDatagrams(), "the newest"),
    QUEUES_WHILE_CONNECTING(s -> s.aClientSendsOnlyWhileConnected(), "early"),
    QUEUES_WHILE_RECONNECTING(s -> s.aConnectionResumesAfterAnOutage(), "in the outage"),
    CLOSES_SILENTLY(s -> s.closingAClientTellsTheServer(), "LEFT"),
    REPORTS_THE_CLOSE_TWICE(s -> s.closingTheServerTellsEveryClient(), "followed closed"),
    LOSES_THE_DETAIL(s -> s.closingAConnectionTellsTheClientAndSilencesTheReceiver(), "Idle"),
    HIDES_THE_TIMEOUT(s -> s.aLastingOutageTimesOut(), "the close TIMED_OUT"),
    DELIVERS_IN_A_FLUSH(s -> s.callsDoNotBlock(), "outside a poll"),
    SKIPS_THE_FAREWELL(s -> s.aClientsFarewellComesBeforeItsClose(), "last words"),
    USES_A_SPENT_FAREWELL(s -> s.aClientsFarewellComesBeforeItsClose(), "followed sendAll");

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas above have no state.
    final ThrowingConsumer<TransportConformance<?>> check;

    final String complaint;

    Defect(ThrowingConsumer<TransportConformance<?>> check, String complaint) {
      this.check = check;
      this.complaint = complaint;
    }
  }

  @ParameterizedTest
  @EnumSource
  void theSuiteNotices(Defect defect) throws Exception {
    var suite = new VirtualConformanceTest();
    suite.wrapClient = real -> new FaultyClient(real, defect, suite::letTimePass);
    if (defect == Defect.LOSES_THE_CREDENTIAL) {
      suite.changeCredential = credential -> new byte[0];
    }
    suite.setUp();
    assertThatThrownBy(
            () -> {
              defect.check.accept(suite);
              suite.tearDown();
            })
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(defect.complaint);
  }

  private static final class FaultyClient implements ClientTransport, Receiver {
    private final ClientTransport real;
    private final Defect defect;
    private final Consumer<Duration> sleep;
    private final List<Runnable> deferredSends = new ArrayList<>();
    private Receiver receiver;
    private int receivedCount;

    FaultyClient(ClientTransport real, Defect defect, Consumer<Duration> sleep) {
      this.real = real;
      this.defect = defect;
      this.sleep = sleep;
    }

    @Override
    public ConnectionState state() {
      return real.state();
    }

    @Override
    public void poll(Receiver receiver) {
      this.receiver = receiver;
      int before;
      do {
        before = receivedCount;
        real.poll(this);
        if (defect == Defect.POLL_BLOCKS || defect == Defect.POLLS_UNTIL_QUIET) {
          sleep.accept(Duration.ofMillis(30));
        }
      } while (defect == Defect.POLLS_UNTIL_QUIET && receivedCount > before);
    }

    @Override
    public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
      if (++receivedCount <= 100 || defect != Defect.DROPS_THE_NEWEST) {
        receiver.received(
            bytes, offset, length, defect == Defect.STAMPS_AT_THE_POLL ? nanoTime() : arrivalNanos);
      }
    }

    @Override
    public void closed(Disconnect why) {
      if (defect != Defect.HIDES_THE_TIMEOUT) {
        receiver.closed(defect == Defect.LOSES_THE_DETAIL ? new Disconnect(why.reason(), "") : why);
      }
      if (defect == Defect.REPORTS_THE_CLOSE_TWICE) {
        receiver.closed(why);
      }
    }

    @Override
    public void send(byte[] payload, int length) {
      switch (defect) {
        case KEEPS_THE_CALLERS_ARRAY, QUEUES_WHILE_CONNECTING, QUEUES_WHILE_RECONNECTING ->
            deferredSends.add(() -> real.send(payload, length));
        default -> real.send(payload, length);
      }
    }

    @Override
    public void flush() {
      if (state() == ConnectionState.CONNECTED) {
        deferredSends.forEach(Runnable::run);
        deferredSends.clear();
      }
      real.flush();
      if (defect == Defect.DELIVERS_IN_A_FLUSH) {
        sleep.accept(Duration.ofMillis(1));
        real.poll(this);
      }
    }

    @Override
    public long nanoTime() {
      return defect == Defect.CLOCK_RUNS_BACKWARDS ? -real.nanoTime() : real.nanoTime();
    }

    @Override
    public int maxPayloadBytes() {
      return defect == Defect.SMALL_PAYLOAD ? 1_149 : real.maxPayloadBytes();
    }

    @Override
    public void close() {
      if (defect == Defect.CLOSES_SILENTLY) {
        ((VirtualClient) real).vanish();
      }
      real.close();
    }

    @Override
    public void close(Farewell farewell) {
      if (defect == Defect.USES_A_SPENT_FAREWELL) {
        farewell.sendAll(real::send);
        real.close(farewell);
      }
      close();
    }
  }
}
