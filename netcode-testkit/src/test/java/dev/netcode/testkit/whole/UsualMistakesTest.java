package dev.netcode.testkit.whole;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.netcode.client.Drawing;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.game.Game;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.transport.LocalServer;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class UsualMistakesTest {
  record Push(float force) {}

  record Cart(float distance) {}

  record Bell(int rings) {}

  private static final Push PUSH = new Push(1);
  private static final Game<Push> GAME =
      Game.builder("carts", Push.class)
          .entity(Cart.class, () -> (cart, push, step) -> new Cart(cart.distance() + push.force()))
          .message(Bell.class)
          .build();

  @Test
  void aServerWhosePlayersControlNothingSaysSoOnce() {
    assertThat(logOfRinging(GameServer.builder(GAME))).containsOnlyOnce("player.spawn");
    assertThat(logOfRinging(spawning())).doesNotContain("player.spawn");
  }

  @Test
  void aMessageThatNoHookTakesIsNamedOnce() {
    assertThat(logOfRinging(spawning())).containsOnlyOnce(".onMessage(Bell.class");
    assertThat(logOfRinging(spawning().onMessage(Bell.class, (player, bell) -> {})))
        .doesNotContain(".onMessage(");
  }

  @Test
  void spawningSomethingOtherThanAStateSaysWhatToPass() {
    try (Table table = new Table(spawning())) {
      assertThatThrownBy(() -> table.server.world().spawn(null))
          .hasMessageContaining("Pass an instance");
      assertThatThrownBy(() -> table.server.world().spawn(Cart.class))
          .hasMessageContaining("new Cart(");
    }
  }

  @Test
  void anotherThreadCannotUseAClientOrItsViewsDuringAnUpdate() {
    try (Table table = new Table(spawning())) {
      GameClient<Push> client = table.client;
      EntityView<Cart> view = client.controlled(Cart.class);
      List<Throwable> thrown = new ArrayList<>();
      table.inClientTick =
          () ->
              thrown.addAll(
                  thrownElsewhere(
                      () -> client.update(PUSH),
                      () -> client.entities(Cart.class),
                      () -> client.draw(new Drawing(true, true, true)),
                      client::bytesByUse,
                      view::rendered,
                      view::simulated,
                      view::authoritative));
      table.run(2);

      assertRefused(thrown);
    }
  }

  @Test
  void anotherThreadCannotChangeAServerDuringAnUpdate() {
    try (Table table = new Table(spawning())) {
      Player player = table.server.world().players().get(0);
      ServerEntity<Cart> cart = player.controlled(Cart.class);
      List<Throwable> thrown = new ArrayList<>();
      table.inServerTick =
          () ->
              thrown.addAll(
                  thrownElsewhere(
                      table.server::update,
                      () -> player.spawn(new Cart(0)),
                      () -> player.watch(cart),
                      () -> player.watch(Vec3.ZERO),
                      cart::remove));
      table.run(2);

      assertRefused(thrown);
    }
  }

  @Test
  void threadsMayTakeTurns() {
    try (Table table = new Table(spawning())) {
      EntityView<Cart> view = table.client.controlled(Cart.class);
      float before = view.authoritative().distance();

      assertThat(thrownElsewhere(() -> table.run(30), view::rendered, () -> table.run(30)))
          .containsOnlyNulls();
      assertThat(view.authoritative().distance()).isGreaterThan(before + 50);
    }
  }

  @Test
  void aCallDuringAnotherThreadsCloseWaitsForIt() throws Exception {
    CompletableFuture<Void> closing = new CompletableFuture<>();
    Thread reader = Thread.currentThread();
    CompletableFuture<Void> reading = new CompletableFuture<>();
    GameServerBuilder<Push> slowToClose =
        spawning()
            .onLeave(
                (player, why) -> {
                  closing.complete(null);
                  while (!reading.isDone() || reader.getState() != Thread.State.WAITING) {
                    LockSupport.parkNanos(1_000_000);
                  }
                });
    try (Table table = new Table(slowToClose)) {
      FutureTask<Boolean> close = new FutureTask<>(table.server::close, true);
      new Thread(close).start();
      closing.join();
      reading.complete(null);

      assertThat(table.server.world().entities(Cart.class)).isEmpty();
      close.get();
    }
  }

  private static GameServerBuilder<Push> spawning() {
    return GameServer.builder(GAME).onJoin(player -> player.spawn(new Cart(0)));
  }

  private static void assertRefused(List<Throwable> thrown) {
    assertThat(thrown)
        .isNotEmpty()
        .allSatisfy(
            refusal ->
                assertThat(refusal)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("thread"));
  }

  /** Makes each call in turn on a thread of its own, and lists what it threw, or null. */
  private static List<Throwable> thrownElsewhere(ThrowingCallable... calls) {
    List<Throwable> thrown = new ArrayList<>();
    for (ThrowingCallable call : calls) {
      thrown.add(
          CompletableFuture.supplyAsync(
                  () -> catchThrowable(call), task -> new Thread(task).start())
              .join());
    }
    return thrown;
  }

  private static String logOfRinging(GameServerBuilder<Push> server) {
    PrintStream original = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setErr(new PrintStream(printed, true, UTF_8));
    try (Table table = new Table(server)) {
      table.client.send(new Bell(1));
      table.client.send(new Bell(2));
      table.run(300);
    } finally {
      System.setErr(original);
    }
    return printed.toString(UTF_8);
  }

  /** A server and its one client, a second into their game. */
  private static final class Table implements AutoCloseable {
    final GameServer<Push> server;
    final GameClient<Push> client;
    Runnable inServerTick = () -> {};
    Runnable inClientTick = () -> {};
    private long nowNanos;

    Table(GameServerBuilder<Push> builder) {
      LocalServer transport = LocalServer.offline(() -> nowNanos);
      server = builder.onTick(world -> inServerTick.run()).build(transport);
      client =
          GameClient.builder(GAME).onTick(report -> inClientTick.run()).build(transport.connect());
      run(60);
    }

    void run(int frames) {
      for (int frame = 0; frame < frames; frame++) {
        nowNanos += 16_666_667;
        server.update();
        client.update(PUSH);
      }
    }

    @Override
    public void close() {
      client.close();
      server.close();
    }
  }
}
