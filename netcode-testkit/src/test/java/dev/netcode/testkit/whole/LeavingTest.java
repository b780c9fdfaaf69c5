package dev.netcode.testkit.whole;

import static dev.netcode.testkit.whole.Range.lag;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.server.GameServer;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import dev.netcode.testkit.whole.Range.Bullet;
import dev.netcode.testkit.whole.Range.Hero;
import dev.netcode.testkit.whole.Range.Move;
import dev.netcode.transport.LocalServer;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What goes with a player who leaves, in the world and in memory. */
class LeavingTest {
  @Test
  void whatAMotorSpawnedLeavesWithItsPlayerUnlessOnLeaveHandsItOver() {
    var server =
        Range.server()
            .onLeave(
                (player, why) -> {
                  List<ServerEntity<Bullet>> bullets = player.world().entities(Bullet.class);
                  if (player.id() == 1) {
                    Player heir = player.world().players().get(0);
                    bullets.get(0).setOwner(heir);
                    bullets.get(1).setOwner(null);
                    heir.control(player.controlled(Hero.class));
                  }
                });
    try (Match<Move> match = Match.start(server, 1)) {
      MatchClient<Move> leaver = match.join(lag(50));
      match.run(ofSeconds(1));
      MatchClient<Move> heir = match.join(lag(50));
      for (int shot = 0; shot < 3; shot++) {
        leaver.play(Range.fireOnce(10_000));
        match.run(ofMillis(500));
      }
      List<ServerEntity<Bullet>> bullets = match.world().entities(Bullet.class);
      ServerEntity<Hero> inherited = Range.hero(match, 0);
      Player gone = Range.player(match, 0);

      leaver.game().close();
      match.run(ofSeconds(1));
      assertThat(bullets).extracting(ServerEntity::isRemoved).containsExactly(false, false, true);
      assertThat(heir.game().entities(Bullet.class))
          .extracting(EntityView::isPredicted)
          .containsExactly(true, false);
      assertThat(heir.game().controlled(Hero.class).id()).isEqualTo(inherited.id());
      assertThatThrownBy(() -> bullets.get(1).setOwner(gone)).hasMessageContaining("has left");

      heir.game().close();
      match.run(ofSeconds(1));
      assertThat(match.world().entities(Bullet.class)).containsExactly(bullets.get(1));
      assertThat(match.world().entities(Hero.class)).isEmpty();
    }
  }

  /** The number of joins can be raised with {@code -Djoins=100000}. */
  @Test
  void theHeapIsLevelWhilePlayersComeAndGo() {
    int joins = Integer.getInteger("joins", 2000);
    Churn churn = new Churn();
    churn.run(joins / 4);
    long early = reachableHeapBytes();
    churn.run(joins - joins / 4);
    long late = reachableHeapBytes();
    System.out.printf("Heap after %d joins: %d; after %d: %d%n", joins / 4, early, joins, late);

    // Those who left in the last two seconds can still be rewound to, and the game keeps a few.
    assertThat(churn.players).filteredOn(player -> player.get() != null).hasSizeLessThan(70);
    assertThat(churn.views).filteredOn(view -> view.get() != null).hasSizeLessThan(40);
    assertThat(late - early).isLessThan(1_000_000);
    assertThat(churn.kept).hasSize(9);
  }

  private static long reachableHeapBytes() {
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    return memory.getHeapMemoryUsage().getUsed();
  }

  /**
   * Ten play and shoot. One of them stays, and in every third tick the oldest other is replaced.
   */
  private static final class Churn {
    private static final int WATCHED = 1000;

    final List<Object> kept = new ArrayList<>();
    final List<WeakReference<Player>> players = new ArrayList<>();
    final List<WeakReference<EntityView<Hero>>> views = new ArrayList<>();
    private long nowNanos;
    private final LocalServer transport = LocalServer.offline(() -> nowNanos);
    private final GameServer<Move> server =
        Range.server().interestRadius(1000).onJoin(this::joined).build(transport);
    private final GameClient<Move> resident =
        GameClient.builder(Range.GAME)
            .onAppear(Hero.class, this::appeared)
            .build(transport.connect());
    private final ArrayDeque<GameClient<Move>> guests = new ArrayDeque<>();

    void run(int joins) {
      for (int tick = 0; tick < 3 * joins; tick++) {
        if (tick % 3 == 0) {
          guests.addLast(GameClient.builder(Range.GAME).build(transport.connect()));
        }
        if (guests.size() == 10) {
          guests.removeFirst().close();
        }
        nowNanos += 16_666_667;
        server.update();
        Move move = new Move(tick % 200 < 100 ? 1 : -1, tick % 9 == 0, 30);
        resident.update(move);
        resident.entities(Hero.class).forEach(EntityView::rendered);
        guests.forEach(guest -> guest.update(move));
      }
    }

    private void joined(Player player) {
      if (players.size() < WATCHED) {
        players.add(new WeakReference<>(player));
      }
      if (player.id() > 1 && player.id() < 5) {
        kept.add(player);
        kept.add(player.controlled(Hero.class));
      }
    }

    private void appeared(EntityView<Hero> view) {
      if (views.size() < WATCHED) {
        views.add(new WeakReference<>(view));
      }
      if (views.size() > 10 && views.size() < 14) {
        kept.add(view);
      }
    }
  }
}
