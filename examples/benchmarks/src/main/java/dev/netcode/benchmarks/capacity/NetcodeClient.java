package dev.netcode.benchmarks.capacity;

import dev.netcode.benchmarks.game.Move;
import dev.netcode.benchmarks.game.Restless;
import dev.netcode.benchmarks.game.Runner;
import dev.netcode.client.GameClient;
import dev.netcode.client.GameClientBuilder;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import java.util.Arrays;

/** A real client that predicts its runner. Only a decoding one pays for the other players. */
final class NetcodeClient implements LoadClient {
  private final GameClient<Move> client;
  private final Restless player;
  private final boolean decoding;

  NetcodeClient(
      GameClientBuilder<Move> builder,
      ClientTransport transport,
      int number,
      boolean decoding,
      ClientPath path,
      Shard shard) {
    this.decoding = decoding;
    player = new Restless(number, Size.TICK_RATE);
    client =
        (decoding ? builder : builder.ignoreOtherEntities())
            .build(new Delayed(transport, path, shard, new InFlight()));
  }

  @Override
  public void frame() {
    client.update(player.next());
  }

  @Override
  public boolean isPlaying() {
    return client.state() == ConnectionState.CONNECTED;
  }

  @Override
  public int visible() {
    return decoding ? client.entities(Runner.class).size() : -1;
  }

  /** Counts the datagrams of a transport, and passes them over a path in both directions. */
  private record Delayed(ClientTransport inner, ClientPath path, Shard shard, InFlight toClient)
      implements ClientTransport {
    @Override
    public void poll(Receiver receiver) {
      inner.poll(
          new Receiver() {
            @Override
            public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
              shard.tally.countReceived(length);
              byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
              toClient.add(path, arrivalNanos, nanos -> receiver.received(copy, 0, length, nanos));
            }

            @Override
            public void closed(Disconnect why) {
              receiver.closed(why);
            }
          });
      toClient.deliverUntil(nanoTime());
    }

    @Override
    public void send(byte[] payload, int length) {
      byte[] copy = Arrays.copyOf(payload, length);
      shard.send(
          path,
          length,
          arrivalNanos -> {
            inner.send(copy, length);
            inner.flush();
          });
    }

    @Override
    public ConnectionState state() {
      return inner.state();
    }

    @Override
    public long nanoTime() {
      return shard.frameNanos();
    }

    @Override
    public int maxPayloadBytes() {
      return inner.maxPayloadBytes();
    }

    @Override
    public void flush() {
      inner.flush();
    }

    @Override
    public void close() {
      inner.close();
    }
  }
}
