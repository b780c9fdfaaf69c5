package dev.netcode.benchmarks.capacity;

import com.esotericsoftware.kryonet.FrameworkMessage.RegisterTCP;
import com.esotericsoftware.kryonet.FrameworkMessage.RegisterUDP;
import com.esotericsoftware.kryonet.KryoSerialization;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** KryoNet's handshake, for sockets that share a thread. Its own client needs a thread each. */
final class KryoJoin {
  private static final int TIMEOUT_MILLIS = 10_000;

  private final KryoSerialization serialization = new KryoSerialization();
  private final int tcpPort;

  KryoJoin(int tcpPort) {
    this.tcpPort = tcpPort;
    KryoMessages.register(serialization.getKryo());
  }

  byte[] input() {
    KryoMessages.Input input = new KryoMessages.Input();
    input.tick = 1000;
    input.forward = 1;
    return encode(input);
  }

  Socket register(RawClient client) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), tcpPort);

    socket.setSoTimeout(TIMEOUT_MILLIS);
    DataInputStream in = new DataInputStream(socket.getInputStream());
    RegisterUDP request = new RegisterUDP();
    request.connectionID = ((RegisterTCP) read(in)).connectionID;
    client.send(encode(request));
    read(in);
    return socket;
  }

  private Object read(DataInputStream in) throws IOException {
    return serialization.read(null, ByteBuffer.wrap(in.readNBytes(in.readInt())));
  }

  private byte[] encode(Object message) {
    ByteBuffer buffer = ByteBuffer.allocate(256);
    serialization.write(null, buffer, message);
    return Arrays.copyOf(buffer.array(), buffer.position());
  }
}
