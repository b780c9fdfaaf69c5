package dev.netcode.udp.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.transport.Receiver;
import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.noise.NxHandshake;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What the shards of one server have in common. No socket is opened. */
class ShardTest implements Acceptor {
  private final Random random = new Random(1);
  private final DhKey key = DhKey.generate(random);
  private final List<Shard> shards = Shard.split(3, new ServerLimits(10, 1, 400, 2), random, 0);
  private final List<byte[]> replies = new ArrayList<>();
  private final Drops drops = new Drops();
  private final List<ServerEndpoint> endpoints =
      shards.stream()
          .map(
              shard ->
                  new ServerEndpoint(
                      new NxHandshake(key),
                      SessionSettings.SERVER,
                      shard,
                      this,
                      (bytes, length, to) -> replies.add(Arrays.copyOf(bytes, length)),
                      drops,
                      random,
                      0))
          .toList();

  @Test
  void aCookieIsValidOnEveryShardAndHandshakesShareOneBudget() {
    for (int index = 0; index < 3; index++) {
      InetSocketAddress from = VirtualNet.address("192.0.2.1", 5000 + index);
      byte[] hello =
          PacketFormat.handshake(PacketFormat.HELLO, index, PacketFormat.HELLO_BYTES).array();
      endpoints.get((index + 1) % 3).receive(hello, hello.length, from, 0);
      long cookie =
          PacketFormat.longAt(replies.get(replies.size() - 1), PacketFormat.HANDSHAKE_HEADER_BYTES);
      byte[] init = PacketFormat.init(index, cookie, key.publicKey());
      endpoints.get(index).receive(init, init.length, from, 0);
    }
    assertThat(endpoints).extracting(ServerEndpoint::sessionCount).containsExactly(1, 1, 0);
    assertThat(drops.snapshot()).containsOnlyKeys("handshake-budget");
  }

  @Test
  void anAddressIsCountedOverAllShards() {
    AddressGroup source = AddressGroup.of(VirtualNet.address("192.0.2.1", 5000));
    assertThat(shards.get(0).quota.reserve(source, true)).isNull();
    assertThat(shards.get(1).quota.reserve(source, true).detail()).contains("One address");
    shards.get(0).quota.release(source);
    assertThat(shards.get(1).quota.reserve(source, true)).isNull();
  }

  @Test
  void aConnectionIdNamesTheShardThatChoseIt() {
    for (int index = 0; index < 30; index++) {
      long header =
          ((long) PacketFormat.DATA << 60)
              | Integer.toUnsignedLong(endpoints.get(index % 3).unusedId());
      assertThat(shards.get(0).ownerOf(header, false)).isEqualTo(index % 3);
    }
  }

  @Override
  public Receiver accept(UdpSession session, byte[] credential) {
    throw new AssertionError("No client joins in these tests.");
  }
}
