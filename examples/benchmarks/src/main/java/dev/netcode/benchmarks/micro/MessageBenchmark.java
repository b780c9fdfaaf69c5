package dev.netcode.benchmarks.micro;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Running;
import dev.netcode.client.GameClient;
import dev.netcode.field.MaxLength;
import dev.netcode.game.Game;
import dev.netcode.server.Player;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A tick of both ends, in which a client sends reliable messages that the server echoes. */
@SuppressWarnings("NullAway.Init") // JMH calls the setup methods.
public class MessageBenchmark extends Timed {
  @Param({"0", "10", "100"})
  int messagesPerTick;

  private Rig rig;
  private GameClient<Move> client;
  private long unanswered;

  record Chat(int channel, @MaxLength(80) String text) {}

  @Setup
  public void start() {
    Game<Move> game = Running.game().message(Chat.class).build();
    rig =
        new Rig(
            Rig.server(game, 0).messageRate(10_000, 256_000).onMessage(Chat.class, Player::send));
    client =
        rig.join(GameClient.builder(game).onMessage(Chat.class, chat -> unanswered--), Rig.ROUTE);
    rig.settle();
  }

  @Benchmark
  public void echo() {
    for (int number = 0; number < messagesPerTick; number++) {
      client.send(new Chat(number, "behind you!"));
    }
    unanswered += messagesPerTick;
    rig.tick();
  }

  @TearDown
  public void check() {
    Rig.require(unanswered <= 60L * messagesPerTick, "The echoes are over a second behind.");
  }
}
