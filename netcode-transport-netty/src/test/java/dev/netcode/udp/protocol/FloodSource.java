package dev.netcode.udp.protocol;

import dev.netcode.transport.ConnectionState;
import dev.netcode.udp.QueuedReceiver;
import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.noise.NxHandshake;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * The bad traffic of {@link HandshakeFlood}, in sixths: random bytes; forgeries for a live
 * connection; two of that connection's packets again; new hellos; and handshakes with a true
 * cookie, left half open.
 */
final class FloodSource implements AutoCloseable {
  private static final int SOCKETS = 64;

  private final Random random = new Random(1);
  private final InetSocketAddress server;
  private final List<DatagramChannel> sockets = new ArrayList<>();
  private final List<byte[]> recorded = new ArrayList<>();
  private final ByteBuffer reply = ByteBuffer.allocate(PacketFormat.MAX_DATAGRAM_BYTES);
  private final byte[] noise = new byte[4096];
  private final byte[] key = DhKey.generate(random).publicKey();
  private final DatagramChannel victimSocket;
  private final ClientEndpoint victim;
  private int victimId;
  private long sent;

  FloodSource(int port) throws IOException {
    server = new InetSocketAddress(NetUtil.LOCALHOST4, port);
    random.nextBytes(noise);
    for (int i = 0; i <= SOCKETS; i++) {
      DatagramChannel socket = DatagramChannel.open();
      sockets.add(socket);
      socket.bind(new InetSocketAddress(NetUtil.LOCALHOST4, 0)).configureBlocking(false);
    }
    victimSocket = sockets.get(SOCKETS);
    var settings = new ClientCredentials(SessionSettings.CLIENT, null, new byte[0]);
    victim =
        new ClientEndpoint(
            new NxHandshake(DhKey.generate(random)),
            settings,
            List.of(server),
            new QueuedReceiver(),
            this::record,
            new Drops(),
            random,
            System.nanoTime());
    while (victim.state() == ConnectionState.CONNECTING) {
      runVictim();
    }
  }

  long sent() {
    return sent;
  }

  /** Returns the state of the connection whose packets are copied and forged. */
  ConnectionState victimState() {
    return victim.state();
  }

  void sendUpTo(long total) throws IOException {
    runVictim();
    for (; sent < total; sent++) {
      DatagramChannel socket = sockets.get((int) (sent / 6 % SOCKETS));
      ByteBuffer packet =
          switch ((int) (sent % 6)) {
            case 0 -> ByteBuffer.wrap(noise, random.nextInt(2048), 1 + random.nextInt(1400));
            case 1 -> forgery();
            case 2, 3 -> ByteBuffer.wrap(recorded.get(random.nextInt(recorded.size())));
            case 4 -> hello();
            default -> halfOpen(socket);
          };
      socket.send(packet, server);
    }
  }

  @Override
  public void close() throws IOException {
    for (DatagramChannel socket : sockets) {
      socket.close();
    }
  }

  private ByteBuffer forgery() {
    byte[] packet = Arrays.copyOf(noise, 150);
    PacketFormat.putSealedHeader(
        packet, PacketFormat.DATA, random.nextInt(PacketFormat.NUMBER_LIMIT), victimId);
    return ByteBuffer.wrap(packet);
  }

  private ByteBuffer hello() {
    return PacketFormat.handshake(PacketFormat.HELLO, random.nextLong(), PacketFormat.HELLO_BYTES)
        .clear();
  }

  private ByteBuffer halfOpen(DatagramChannel socket) throws IOException {
    while (socket.receive(reply.clear()) != null) {
      byte[] packet = reply.array();
      if (PacketFormat.type(packet) == PacketFormat.COOKIE) {
        long cookie = PacketFormat.longAt(packet, PacketFormat.HANDSHAKE_HEADER_BYTES);
        return ByteBuffer.wrap(PacketFormat.init(PacketFormat.token(packet), cookie, key));
      }
    }
    return hello();
  }

  private void runVictim() throws IOException {
    while (victimSocket.receive(reply.clear()) != null) {
      victim.receive(reply.array(), reply.position(), server, System.nanoTime());
    }
    victim.advance(System.nanoTime());
  }

  private void record(byte[] packet, int length, InetSocketAddress to) {
    recorded.add(Arrays.copyOf(packet, length));
    victimId = PacketFormat.connectionId(packet);
    try {
      victimSocket.send(ByteBuffer.wrap(packet, 0, length), to);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
