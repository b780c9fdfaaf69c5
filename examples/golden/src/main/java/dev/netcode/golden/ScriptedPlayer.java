package dev.netcode.golden;

import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.golden.Zoo.Blob;
import dev.netcode.golden.Zoo.Dart;
import dev.netcode.golden.Zoo.Exhibit;
import dev.netcode.golden.Zoo.Fired;
import dev.netcode.golden.Zoo.Keeper;
import dev.netcode.golden.Zoo.Move;
import dev.netcode.golden.Zoo.Rock;
import dev.netcode.math.Vec2;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Farewell;
import dev.netcode.transport.Receiver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A client in virtual time, which plays a fixed script and notes all that it sends and shows. */
final class ScriptedPlayer {
  static final int FRAMES = 600;
  static final long FRAME_NANOS = 16_000_000;

  private final Wire wire = new Wire();
  private final GameClient<Move> client;
  private Digest heard = new Digest();

  ScriptedPlayer() {
    client =
        GameClient.builder(Zoo.GAME)
            .onEvent(Fired.class, fired -> heard.add(fired.event().roll()).add(fired.tick()))
            .onMessage(Sample.class, sample -> heard.addState(new Exhibit(sample)))
            .onMessage(Blob.class, blob -> heard.addBytes(blob.bytes(), blob.bytes().length))
            .onTick(report -> heard.add(report.outcome().name().length()))
            .build(wire);
  }

  /** Plays the next frame, in which these datagrams arrive, and returns its line. */
  String play(int frame, List<byte[]> arriving) {
    wire.nowNanos = frame * FRAME_NANOS;
    wire.arriving = arriving;
    wire.sent.clear();
    heard = new Digest();
    client.update(
        new Move(new Vec2(frame % 90 / 45f - 1, 0.7f), frame % 50 * 1.3f, frame % 45 == 44));
    if (frame % 20 == 19) {
      client.send(Sample.all().get(frame / 20 % Sample.all().size()));
    }
    Digest sent = new Digest();
    wire.sent.forEach(datagram -> sent.addBytes(datagram, datagram.length));
    Digest states = new Digest();
    for (Class<?> kind : List.of(Keeper.class, Dart.class, Rock.class, Exhibit.class)) {
      for (EntityView<?> view : client.entities(kind)) {
        states.add(view.id().value()).addState(view.authoritative()).addState(view.simulated());
      }
    }
    Digest drawn = new Digest();
    client.entities(Rock.class).forEach(rock -> drawn.addState(rock.rendered()));
    for (EntityView<Keeper> keeper : client.entities(Keeper.class)) {
      // Smoothing uses pow, whose last bit a browser may give otherwise. That shows in a double, so
      // only the floats of the position count.
      drawn.addState(new Dart(keeper.rendered().position(), 0));
    }
    return "frame "
        + frame
        + " sent "
        + sent
        + " heard "
        + heard
        + " states "
        + states
        + " drawn "
        + drawn;
  }

  /** Returns the datagrams of the last frame. */
  List<byte[]> sent() {
    return List.copyOf(wire.sent);
  }

  GameClient<Move> client() {
    return client;
  }

  private static final class Wire implements ClientTransport {
    final List<byte[]> sent = new ArrayList<>();
    List<byte[]> arriving = List.of();
    long nowNanos;

    @Override
    public ConnectionState state() {
      return ConnectionState.CONNECTED;
    }

    @Override
    public void poll(Receiver receiver) {
      arriving.forEach(datagram -> receiver.received(datagram, 0, datagram.length, nowNanos));
      arriving = List.of();
    }

    @Override
    public void send(byte[] payload, int length) {
      sent.add(Arrays.copyOf(payload, length));
    }

    @Override
    public long nanoTime() {
      return nowNanos;
    }

    @Override
    public int maxPayloadBytes() {
      return 1150;
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}

    // The default waits, which a page cannot.
    @Override
    public void close(Farewell farewell) {}
  }
}
