package dev.netcode.golden;

import dev.netcode.field.EntityId;
import dev.netcode.golden.Zoo.Blob;
import dev.netcode.golden.Zoo.Exhibit;
import dev.netcode.golden.Zoo.Far;
import dev.netcode.golden.Zoo.Keeper;
import dev.netcode.golden.Zoo.Move;
import dev.netcode.golden.Zoo.Rock;
import dev.netcode.math.Quat;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServer;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.LocalServer;
import dev.netcode.transport.Receiver;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;

/**
 * Plays the scripted client against a real server, with delay and loss, to make the golden lines.
 */
final class Recorder {
  private static final int DELAY_FRAMES = 3;
  private static final int ROCKS = 8;

  final ScriptedPlayer player = new ScriptedPlayer();
  private long nowNanos;

  List<String> record() {
    List<String> lines = Golden.fieldLines();
    LocalServer transport = LocalServer.offline(() -> nowNanos);
    Queue<List<byte[]>> inFlight = new ArrayDeque<>(Collections.nCopies(DELAY_FRAMES, List.of()));
    Random loss = new Random(1);
    try (GameServer<Move> server =
        GameServer.builder(Zoo.GAME)
            .seed(1)
            .onStart(Recorder::populate)
            .onJoin(joined -> joined.spawn(keeper(Vec3.ZERO, 0)))
            .onMessage(Sample.class, Player::send)
            .onTick(Recorder::change)
            .build(transport)) {
      ClientTransport pipe = transport.connect();
      for (int frame = 0; frame < ScriptedPlayer.FRAMES; frame++) {
        nowNanos = frame * ScriptedPlayer.FRAME_NANOS;
        List<byte[]> arriving = inFlight.remove();
        arriving.forEach(
            each -> lines.add(Golden.RECEIVED + Base64.getEncoder().encodeToString(each)));
        lines.add(player.play(frame, arriving));
        player.sent().forEach(datagram -> pipe.send(datagram, datagram.length));
        pipe.flush();
        server.update();
        List<byte[]> leaving = take(pipe);
        leaving.removeIf(datagram -> loss.nextInt(25) == 0);
        inFlight.add(leaving);
      }
    }
    return lines;
  }

  private static List<byte[]> take(ClientTransport pipe) {
    List<byte[]> datagrams = new ArrayList<>();
    pipe.poll(
        new Receiver() {
          @Override
          public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
            datagrams.add(Arrays.copyOfRange(bytes, offset, offset + length));
          }

          @Override
          public void closed(Disconnect why) {
            throw new AssertionError(why);
          }
        });
    return datagrams;
  }

  private static void populate(ServerWorld world) {
    for (int index = 0; index < ROCKS; index++) {
      world.spawn(rock(index, 0));
    }
    world.spawn(new Exhibit(new Sample.Empty()));
  }

  private static void change(ServerWorld world) {
    int tick = (int) world.tick();
    List<ServerEntity<Rock>> rocks = world.entities(Rock.class);
    for (int index = 0; index < ROCKS; index++) {
      rocks.get(index).set(rock(index, tick));
    }
    List<Sample> samples = Sample.all();
    world.entities(Exhibit.class).get(0).set(new Exhibit(samples.get(tick / 30 % samples.size())));
    if (tick % 250 == 249) {
      for (ServerEntity<Keeper> keeper : world.entities(Keeper.class)) {
        keeper.set(keeper(keeper.state().position().plus(new Vec3(0.5f, 0, 0)), tick / 5));
      }
      byte[] bytes = new byte[1500];
      new Random(tick).nextBytes(bytes);
      world.broadcast(new Blob(bytes));
    }
  }

  /**
   * Half the rocks fly straight and half in circles, so that both ways of coding motion are used.
   */
  private static Rock rock(int index, int tick) {
    double y = index % 2 == 0 ? -0.0173 * tick : StrictMath.sin(tick * 0.02 * index);
    // No part of the axis is 0. A blend leaves about 1e-20 there, which shows the last bit of a
    // sine,
    // and browsers have their own.
    return new Rock(
        new Far(1e7 + 0.0031 * index * tick, y),
        Quat.fromAxisAngle(new Vec3(1, index + 1, 2), tick * 0.01f));
  }

  private static Keeper keeper(Vec3 position, int items) {
    List<Integer> bag = new Random(items).ints(items, 0, 1000).boxed().toList();
    return new Keeper(position, Vec3.ZERO, 0, EntityId.NONE, 1, bag);
  }
}
