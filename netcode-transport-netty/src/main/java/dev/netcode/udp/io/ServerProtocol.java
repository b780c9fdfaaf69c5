package dev.netcode.udp.io;

import dev.netcode.session.Session;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.protocol.DatagramSink;
import dev.netcode.udp.protocol.DrivenEndpoint;
import dev.netcode.udp.protocol.Drops;
import dev.netcode.udp.protocol.Shard;
import io.netty.channel.socket.DatagramChannel;
import java.util.function.Supplier;

/** What a {@link ServerLink} speaks on its port. */
public interface ServerProtocol {
  /** Returns the size of the largest datagram that the socket must read. */
  int maxDatagramBytes();

  /** Returns the size of the largest payload that the game may send. */
  int maxPayloadBytes();

  /** Makes the endpoint of one I/O thread. The sink writes to the channel. */
  DrivenEndpoint newEndpoint(
      DatagramChannel channel, DatagramSink sink, Shard shard, Arrivals arrivals, Drops drops);

  /** Takes an endpoint's new connections, on its thread. */
  interface Arrivals {
    /** Returns false while too many connections wait for the game to notice them. */
    boolean hasRoom();

    /**
     * Returns what takes the session's datagrams.
     *
     * @param source what limits for each address count the peer as
     * @param address says where the peer is now, on any thread
     */
    Receiver accept(Session session, byte[] credential, Object source, Supplier<String> address);
  }
}
