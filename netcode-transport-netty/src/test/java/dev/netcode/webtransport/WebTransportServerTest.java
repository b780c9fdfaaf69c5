package dev.netcode.webtransport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.udp.LeakCheck;
import dev.netcode.udp.UdpServer;
import io.netty.util.NetUtil;
import java.io.File;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What needs no client. The browser module's tests connect one. */
@ExtendWith(LeakCheck.class)
class WebTransportServerTest {
  private static final InetSocketAddress ANY_PORT = new InetSocketAddress(NetUtil.LOCALHOST4, 0);

  @Test
  void anUnprovedAddressGetsOnlyARetryThatIsSmallerThanItsRequest() throws Exception {
    try (WebTransportServer server = WebTransportServer.builder(ANY_PORT).bind();
        DatagramSocket socket = new DatagramSocket(ANY_PORT)) {
      socket.setSoTimeout(20_000);
      socket.connect(server.address());
      socket.send(initial(1, 0, 1_199));
      socket.send(initial(2, 16, 1_200));
      socket.send(initial(3, 1, 1_200));
      socket.send(initial(4, 0, 1_501));
      socket.send(initial(5, 0, 1_200));
      DatagramPacket reply = new DatagramPacket(new byte[1_500], 1_500);
      socket.receive(reply);

      assertThat(reply.getData()[0] & 0xf0).as("a Retry's first bits").isEqualTo(0xf0);
      assertThat(reply.getData()[6]).as("the sender that was answered first").isEqualTo((byte) 5);
      assertThat(reply.getLength()).isLessThan(100);
      assertThat(server.drops())
          .isEqualTo(Map.of("malformed", 1L, "bad-cookie", 2L, "oversize", 1L));
    }
  }

  @Test
  void aPortInUseIsNamedAndClosingFreesBothPorts() {
    UdpServer udp = UdpServer.builder(ANY_PORT).bind();
    assertThatThrownBy(() -> WebTransportServer.builder(udp.address()).alongside(udp).bind())
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("Cannot bind UDP port " + udp.port());

    WebTransportServer server = WebTransportServer.builder(ANY_PORT).alongside(udp).bind();
    server.close();
    UdpServer.builder(udp.address()).bind().close();
    UdpServer.builder(server.address()).bind().close();
  }

  @Test
  void aGameForInvitedFriendsIsNotOpenedToBrowsers() {
    try (UdpServer udp = UdpServer.builder(ANY_PORT).invites().bind()) {
      assertThatThrownBy(() -> WebTransportServer.builder(ANY_PORT).alongside(udp))
          .hasMessageContaining("browsers could join without");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"netty-codec-http3", "netty-pkitesting", "netty-codec-native-quic"})
  void aMissingDependencyIsNamed(String artifact) throws Exception {
    List<URL> others = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.contains(artifact)) {
        others.add(Path.of(entry).toUri().toURL());
      }
    }
    try (var loader =
        new URLClassLoader(others.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Object builder =
          loader
              .loadClass(WebTransportServer.class.getName())
              .getMethod("builder", InetSocketAddress.class)
              .invoke(null, ANY_PORT);
      assertThatThrownBy(() -> builder.getClass().getMethod("bind").invoke(builder))
          .cause()
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("io.netty:" + artifact);
    }
  }

  /** Returns a QUIC version 1 Initial packet with nothing in it but a sender's id and a token. */
  private static DatagramPacket initial(int senderId, int tokenBytes, int bytes) {
    ByteBuffer packet = ByteBuffer.allocate(bytes).put((byte) 0xc0).putInt(1);
    packet.put((byte) 8).putLong(42).put((byte) 1).put((byte) senderId).put((byte) tokenBytes);
    return new DatagramPacket(packet.array(), bytes);
  }
}
