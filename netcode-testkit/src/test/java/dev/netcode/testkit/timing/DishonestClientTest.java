package dev.netcode.testkit.timing;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.catalog.Catalog;
import dev.netcode.input.ViewClaim;
import dev.netcode.math.Vec3;
import dev.netcode.protocol.ClientSession;
import dev.netcode.protocol.SendLimits;
import dev.netcode.replication.EventInbox;
import dev.netcode.replication.ReceivedEntity;
import dev.netcode.replication.ReceivedEntityTable;
import dev.netcode.replication.SnapshotParts;
import dev.netcode.replication.SnapshotReader;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.VirtualClient;
import dev.netcode.testkit.timing.LinkCourse.Runner;
import dev.netcode.testkit.timing.LinkCourse.Stick;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients that send too many inputs, or label them wrongly. */
class DishonestClientTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void twentyInputsATickBuyNoSpeed(boolean forLaterTicks) {
    try (LinkCourse course = new LinkCourse(Route.PERFECT)) {
      course.settle().client.hold(LinkCourse.RIGHT);
      Forger forger = new Forger(course);
      float honestStart = course.runner().state().position().x();
      for (int round = 0; round < 120; round++) {
        for (int extra = 0; extra < 20; extra++) {
          long label = course.match.world().tick() + 2 + (forLaterTicks ? extra : 0);
          forger.send(label, new Stick(1, 0, true, false));
        }
        forger.awaitTick();
      }

      assertThat(forger.runner().position().x())
          .isPositive()
          .isLessThanOrEqualTo(course.runner().state().position().x() - honestStart);
      assertThat(forger.runner().jumps()).isBetween(1, 120);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.02, 0.2, 1})
  void aFastClockBuysNoSpeed(double drift) {
    try (LinkCourse course = new LinkCourse(LinkCourse.ROUTE)) {
      course.settle().client.hold(LinkCourse.RIGHT);
      MatchClient<Stick> hasty = course.match.join(LinkCourse.ROUTE).hold(LinkCourse.RIGHT);
      hasty.link().clock().setDrift(drift);
      course.match.run(ofSeconds(1));
      ServerEntity<Runner> rival = course.match.world().entities(Runner.class).get(1);
      float lead = rival.state().position().x() - course.runner().state().position().x();
      course.match.run(ofSeconds(10));

      assertThat(rival.state().position().x()).isPositive();
      assertThat(rival.state().position().x() - course.runner().state().position().x())
          .isLessThan(lead + 0.001f);
    }
  }

  @ParameterizedTest
  @ValueSource(
      longs = {
        530_000,
        470_000,
        0,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE,
        Long.MAX_VALUE,
        Long.MIN_VALUE
      })
  void farOffLabelsAreDroppedAndCountedAndTheNextValidInputWorks(long label)
      throws IllegalAccessException {
    GameServerBuilder<Stick> server = LinkCourse.server(60).firstTick(500_000);
    try (LinkCourse course = new LinkCourse(server, UnaryOperator.identity(), Route.PERFECT, 1)) {
      Forger forger = new Forger(course.settle());
      forger.flood(label, 20);
      long footprint = Footprint.of(course.match.server());
      forger.flood(label, 100);

      assertThat(Footprint.of(course.match.server())).isLessThan(footprint + 500);
      assertThat(course.match.server().stats().drops().values()).containsOnly(0L, 1_200L);
      assertThat(forger.runner().position()).isEqualTo(Vec3.ZERO);

      forger.send(course.match.world().tick() + 1, new Stick(-1, 0, false, false));
      forger.awaitTick();
      assertThat(forger.runner().position().x()).isNegative();
    }
  }

  /** A second client, which speaks the protocol but chooses its own labels. */
  private static final class Forger
      implements Receiver, ReceivedEntityTable.Listener, ClientSession.TimingListener {
    private final Match<Stick> match;
    private final VirtualClient link;
    private final ClientSession<Stick> session;

    Forger(LinkCourse course) {
      match = course.match;
      link = match.network().connect(Route.PERFECT);
      Catalog<Stick> catalog = match.game().catalog();
      session =
          new ClientSession<>(
              catalog,
              link,
              SendLimits.DEFAULT_BYTES_PER_SECOND,
              new SnapshotReader(
                  catalog, new ReceivedEntityTable(this), new SnapshotParts(), false),
              new EventInbox(catalog, arrival -> {}, () -> 0),
              (message, tick, arrivalNanos) -> {},
              this);
      for (int tick = 0; tick < 20; tick++) {
        awaitTick();
        if (link.state() == ConnectionState.CONNECTED && session.playerId() < 0) {
          session.greet(link.nanoTime());
        }
      }
    }

    void send(long label, Stick input) {
      session.inputs.frame(input, new ViewClaim());
      session.inputs.nextTick(label);
      session.sendInputs(0, link.nanoTime());
    }

    @Override
    public void newerSnapshot(long tick, long arrivalNanos, long roundTripNanos) {}

    @Override
    public void inputArrived(long tick, double earlyTicks, long reportedNanos) {}

    @Override
    public void entitiesArrived(long tick, long arrivalNanos, boolean decoded) {}

    void flood(long label, int ticks) {
      for (int tick = 0; tick < ticks; tick++) {
        for (int packet = 0; packet < 10; packet++) {
          send(label, LinkCourse.RIGHT);
        }
        awaitTick();
      }
    }

    void awaitTick() {
      link.flush();
      long tick = match.world().tick();
      match.runUntil(() -> match.world().tick() > tick, ofSeconds(1));
      link.poll(this);
    }

    Runner runner() {
      return match.world().entities(Runner.class).get(1).state();
    }

    @Override
    public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
      session.read(bytes, offset, length, arrivalNanos);
    }

    @Override
    public void closed(Disconnect why) {
      throw new AssertionError(why);
    }

    @Override
    public void began(ReceivedEntity<?> track) {}

    @Override
    public void ended(ReceivedEntity<?> track) {}
  }
}
