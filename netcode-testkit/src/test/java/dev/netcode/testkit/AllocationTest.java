package dev.netcode.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.netcode.client.GameClient;
import dev.netcode.field.Axis;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.Connection;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import dev.netcode.transport.ServerTransport;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The motors pick ready states and the link reuses its buffers, so what is left is the core's. */
class AllocationTest {
  private static final int BALLS = 20;
  private static final int TICKS = 1200;
  // A ball and its vector, with or without compressed pointers.
  private static final int MAX_BALL_BYTES = 64;

  record Push(@Axis float force) {}

  record Cart(@Position Vec3 position) {}

  record Ball(@Position @Quantized(step = 0.01) Vec3 position) {}

  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final List<Vec3> path =
      IntStream.range(0, 100).mapToObj(index -> new Vec3(index * index / 900f, 1, 0)).toList();
  private final List<Cart> carts = path.stream().map(Cart::new).toList();
  private final List<Ball> balls = path.stream().map(Ball::new).toList();
  private long nowNanos;

  @Test
  void aTickAllocatesOnlyTheRecordsThatAreDrawn() {
    Game<Push> game =
        Game.builder("balls", Push.class)
            .snapshotRate(60)
            .entity(Cart.class, () -> (cart, push, step) -> pick(carts, step))
            .autonomous(Ball.class, () -> (ball, step) -> pick(balls, step))
            .build();
    End serverEnd = new End();
    End clientEnd = new End();
    serverEnd.peer = clientEnd;
    clientEnd.peer = serverEnd;
    Push push = new Push(1);
    try (GameServer<Push> server =
            GameServer.builder(game)
                .interestRadius(100)
                .onStart(world -> balls.subList(0, BALLS).forEach(world::spawn))
                .onJoin(player -> player.spawn(carts.get(0)))
                .build(serverEnd);
        GameClient<Push> client = GameClient.builder(game).build(clientEnd)) {
      Runnable serve = server::update;
      Runnable play = () -> client.update(push);
      Runnable draw = () -> client.entities(Ball.class).forEach(ball -> ball.rendered());
      int allocatingTicks = 0;
      long drawnBytes = 0;
      for (int tick = -TICKS; tick < TICKS; tick++) {
        nowNanos += 16_666_667;
        long updateBytes = allocatedBy(serve) + allocatedBy(play);
        long drawBytes = allocatedBy(draw);
        if (tick >= 0) {
          allocatingTicks += updateBytes > 0 ? 1 : 0;
          drawnBytes += drawBytes;
        }
      }

      assertThat(client.entities(Ball.class)).hasSize(BALLS);
      // Now and then the server publishes a codebook.
      assertThat(allocatingTicks).isLessThan(10);
      assertThat(drawnBytes / TICKS / BALLS).isBetween(16L, (long) MAX_BALL_BYTES);
    }
  }

  private static <S> S pick(List<S> states, Step step) {
    return states.get((int) ((step.tick() + step.self().value()) % states.size()));
  }

  private long allocatedBy(Runnable work) {
    long before = threads.getCurrentThreadAllocatedBytes();
    work.run();
    return threads.getCurrentThreadAllocatedBytes() - before;
  }

  /** Either end of a link with no delay. */
  private final class End implements ServerTransport, ClientTransport, Connection {
    private final byte[][] inbox = new byte[32][1200];
    private final int[] lengths = new int[inbox.length];
    private int waiting;
    private Receiver accepted;
    End peer;

    @Override
    public void send(byte[] payload, int length) {
      System.arraycopy(payload, 0, peer.inbox[peer.waiting], 0, length);
      peer.lengths[peer.waiting++] = length;
    }

    @Override
    public void poll(Function<Connection, Receiver> acceptor) {
      if (accepted == null) {
        accepted = acceptor.apply(this);
      }
      poll(accepted);
    }

    @Override
    public void poll(Receiver receiver) {
      for (int index = 0; index < waiting; index++) {
        receiver.received(inbox[index], 0, lengths[index], nowNanos);
      }
      waiting = 0;
    }

    @Override
    public ConnectionState state() {
      return ConnectionState.CONNECTED;
    }

    @Override
    public long nanoTime() {
      return nowNanos;
    }

    @Override
    public int maxPayloadBytes() {
      return inbox[0].length;
    }

    @Override
    public byte[] credential() {
      return new byte[0];
    }

    @Override
    public String address() {
      return "here";
    }

    @Override
    public void waitUntil(long deadlineNanos) {}

    @Override
    public void flush() {}

    @Override
    public void close() {}

    @Override
    public void close(Disconnect why) {}
  }
}
