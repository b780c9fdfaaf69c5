package dev.netcode.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.transport.ConnectionState;
import dev.netcode.udp.protocol.InviteContent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class RelayLoopbackTest {
  private static final InetSocketAddress LOOPBACK =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @Test
  void introducesAGuestWhoseInviteNamesOnlyTheRelay() throws InterruptedException {
    try (Relay relay = Relay.builder(LOOPBACK).bind();
        UdpServer host = UdpServer.builder(LOOPBACK).relay("127.0.0.1", relay.port()).bind()) {
      await(() -> relay.hosts() == 1);
      assertThat(relay.guests()).isZero();
      InviteContent full = host.invite().content;
      var invite =
          new Invite(
              new InviteContent(full.pin(), full.room(), full.password(), full.relay(), List.of()));

      try (UdpClient guest = UdpClient.builder(invite).connect()) {
        await(() -> guest.state() == ConnectionState.CONNECTED && relay.guests() == 1);
      }
    }
  }

  @Test
  void countsWhatItDrops() throws IOException, InterruptedException {
    try (Relay relay = Relay.builder(LOOPBACK).bind();
        var socket = new DatagramSocket(LOOPBACK)) {
      assertThat(relay.drops()).isEmpty();
      socket.send(new DatagramPacket(new byte[3], 3, relay.address()));

      await(() -> !relay.drops().isEmpty());
      assertThat(relay.drops().values()).containsExactly(1L);
    }
  }

  @Test
  void holdsItsPortUntilItIsClosed() {
    Relay first = Relay.builder(LOOPBACK).bind();
    Relay.Builder second = Relay.builder(first.address());
    try (first) {
      assertThatThrownBy(second::bind)
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContaining("Cannot bind UDP port " + first.port());
    }
    first.close();

    try (Relay again = second.bind()) {
      assertThat(again.port()).isEqualTo(first.port());
    }
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(5);
    }
  }
}
