package dev.netcode.benchmarks.capacity;

import com.esotericsoftware.kryonet.Connection;
import com.esotericsoftware.kryonet.Listener;
import com.esotericsoftware.kryonet.Server;
import com.esotericsoftware.minlog.Log;
import dev.netcode.benchmarks.capacity.KryoMessages.Input;
import dev.netcode.benchmarks.capacity.KryoMessages.Player;
import dev.netcode.benchmarks.capacity.KryoMessages.Snapshot;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** KryoNet: a listener applies each input, and a loop sends each client its room over UDP. */
final class KryoServer implements Contender {
  private static final int WRITE_BUFFER_BYTES = 16_384;
  private static final int MAX_PLAYER_BYTES = 32;

  private final Size size;
  private final Server server;
  private final Snapshot[] rooms;
  private final int tcpPort;
  private final int udpPort;
  private final AtomicLong ticks = new AtomicLong();
  private final AtomicLong inputs = new AtomicLong();
  private final Ticker ticker;

  KryoServer(Size size) throws IOException {
    this.size = size;
    rooms = new Snapshot[size.players() / size.visible];
    Arrays.setAll(rooms, this::newRoom);
    Log.WARN();
    server = new Server(WRITE_BUFFER_BYTES, Math.max(2048, size.visible * MAX_PLAYER_BYTES));
    KryoMessages.register(server.getKryo());
    server.addListener(new Inputs());
    // KryoNet does not tell which port it got, so free ones are found first.
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket tcp = new ServerSocket(0, 1, loopback);
        DatagramSocket udp = new DatagramSocket(0, loopback)) {
      tcpPort = tcp.getLocalPort();
      udpPort = udp.getLocalPort();
    }
    server.bind(new InetSocketAddress(loopback, tcpPort), new InetSocketAddress(loopback, udpPort));
    server.start();
    ticker = Ticker.steady(this::tick);
  }

  @Override
  public List<Object> crowdArguments() {
    return List.of("kryonet", udpPort, size.clients, tcpPort);
  }

  @Override
  public long ticks() {
    return ticks.get();
  }

  @Override
  public long inputs() {
    return inputs.get();
  }

  @Override
  public void close() {
    ticker.close();
    server.stop();
  }

  private void tick() {
    int tick = (int) ticks.incrementAndGet();
    for (Connection connection : server.getConnections()) {
      Snapshot room = roomOf(connection);
      room.tick = tick;
      connection.sendUDP(room);
    }
  }

  private Snapshot newRoom(int index) {
    Snapshot room = new Snapshot();
    room.players = new Player[size.visible];
    for (int slot = 0; slot < size.visible; slot++) {
      room.players[slot] = new Player();
      room.players[slot].id = index * size.visible + slot;
    }
    return room;
  }

  private Snapshot roomOf(Connection connection) {
    return rooms[(connection.getID() - 1) / size.visible];
  }

  private final class Inputs extends Listener {
    @Override
    public void connected(Connection connection) {
      // These clients send nothing more over TCP.
      connection.setTimeout(0);
      connection.setKeepAliveTCP(0);
    }

    @Override
    public void received(Connection connection, Object message) {
      if (message instanceof Input input) {
        Player player = roomOf(connection).players[(connection.getID() - 1) % size.visible];
        inputs.lazySet(inputs.getPlain() + 1);
        player.x += input.strafe;
        player.z += input.forward;
        player.yaw = input.yaw;
        player.pitch = input.pitch;
      }
    }
  }
}
