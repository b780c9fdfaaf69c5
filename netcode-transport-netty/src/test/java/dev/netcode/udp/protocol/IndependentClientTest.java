package dev.netcode.udp.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.southernstorm.noise.protocol.CipherStatePair;
import com.southernstorm.noise.protocol.HandshakeState;
import dev.netcode.transport.Disconnect;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A client made from the numbers in docs/internals/protocol-udp.md and another Noise library. */
class IndependentClientTest {
  private static final InetSocketAddress HERE = VirtualNet.address("203.0.113.1", 1);
  private static final long TOKEN = 0x0102030405060708L;

  private final VirtualNet net = new VirtualNet(1);
  private CipherStatePair ciphers;
  private int id;
  private int number;

  @Test
  void joinsPlaysAndLeaves() throws GeneralSecurityException {
    shakeHands();
    byte[] join =
        ByteBuffer.allocate(11).putInt(0).putInt(10_000).put("ann".getBytes(UTF_8)).array();
    assertThat(open(10, send(9, join).get(0).bytes)).isEqualTo(new byte[8]);
    VirtualNet.AcceptedSession peer = net.accepted.get(0);
    assertThat(peer.credential()).isEqualTo("ann");

    send(8, "up".getBytes(UTF_8));
    peer.send("down");
    assertThat(peer.inbox().texts).containsExactly("up");
    assertThat(open(8, net.lastSent().bytes)).asString(UTF_8).isEqualTo("down");

    assertThat(open(14, send(13, new byte[] {1, 'o', 'k'}).get(0).bytes)).isEmpty();
    assertThat(peer.inbox().ends).containsExactly(new Disconnect(Disconnect.Reason.LEFT, "ok"));
  }

  private void shakeHands() throws GeneralSecurityException {
    byte[] hello = ByteBuffer.allocate(20).putInt(0x14e43001).putLong(TOKEN).array();
    byte[] cookie = net.inject(hello, HERE).get(0).bytes;
    assertThat(HexFormat.of().formatHex(cookie)).hasSize(40).startsWith("24e430010102030405060708");

    byte[] init =
        ByteBuffer.allocate(116).putInt(0x34e43001).putLong(TOKEN).put(cookie, 12, 8).array();
    var noise = new HandshakeState("Noise_NX_25519_AESGCM_SHA256", HandshakeState.INITIATOR);
    noise.setPrologue(init, 0, 12);
    noise.start();
    noise.writeMessage(init, 20, new byte[0], 0, 0);
    byte[] payload = new byte[8];
    noise.readMessage(net.inject(init, HERE).get(0).bytes, 12, 104, payload, 0);

    byte[] serverKey = new byte[32];
    noise.getRemotePublicKey().getPublicKey(serverKey, 0);
    assertThat(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(serverKey)))
        .isEqualTo(Fingerprints.of(VirtualNet.KEY.publicKey()));
    assertThat(ByteBuffer.wrap(payload).getInt(4)).isEqualTo(10_000);
    id = ByteBuffer.wrap(payload).getInt(0);
    ciphers = noise.split();
  }

  private List<VirtualNet.SentPacket> send(int type, byte[] body) throws GeneralSecurityException {
    byte[] header = ByteBuffer.allocate(8).putInt(type << 28 | number++).putInt(id).array();
    byte[] packet = Arrays.copyOf(header, 24 + body.length);
    ciphers.getSender().encryptWithAd(header, body, 0, packet, 8, body.length);
    return net.inject(packet, HERE);
  }

  private byte[] open(int type, byte[] packet) throws GeneralSecurityException {
    assertThat((packet[0] & 0xff) >> 4).isEqualTo(type);
    byte[] body = new byte[packet.length - 24];
    ciphers
        .getReceiver()
        .decryptWithAd(Arrays.copyOf(packet, 8), packet, 8, body, 0, packet.length - 8);
    return body;
  }
}
