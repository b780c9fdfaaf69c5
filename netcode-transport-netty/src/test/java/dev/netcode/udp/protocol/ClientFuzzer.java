package dev.netcode.udp.protocol;

import static dev.netcode.udp.protocol.FuzzScript.check;

import dev.netcode.udp.noise.CipherState;
import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.noise.NxHandshake;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A Jazzer target for all that a client decodes, from a server that may hold the pinned key. */
public final class ClientFuzzer {
  private static final DhKey PINNED = DhKey.generate(new Random(1));
  private static final DhKey OTHER = DhKey.generate(new Random(2));
  private static final InetSocketAddress SERVER = new InetSocketAddress(NetUtil.LOCALHOST4, 1);
  private static final InetSocketAddress STRANGER = new InetSocketAddress(NetUtil.LOCALHOST4, 2);
  private static final ClientCredentials SETTINGS =
      new ClientCredentials(
          SessionSettings.CLIENT, Fingerprints.of(PINNED.publicKey()), new byte[9]);

  private final Drops drops = new Drops();
  private final FuzzScript script;
  private final ClientEndpoint client;
  private long nowNanos;
  private long token;
  private byte[] clientKey;
  private byte[] last = new byte[0];
  private CipherState cipher;
  private int id;
  private boolean provedKey;

  ClientFuzzer(byte[] input) {
    script = new FuzzScript(input);
    Random random = new Random(3);
    client =
        new ClientEndpoint(
            new NxHandshake(DhKey.generate(random)),
            SETTINGS,
            List.of(SERVER),
            FuzzScript.strictReceiver(),
            this::sent,
            drops,
            random,
            0);
    client.advance(0);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    new ClientFuzzer(input).run();
  }

  Drops run() {
    while (script.hasMore()) {
      switch (script.nextByte() & 15) {
        case 0 -> receive(script.body());
        case 1, 2 -> receive(script.handshake(token));
        case 3 -> receive(script.tampered(last));
        case 4 -> pause();
        case 5 ->
            client.send(
                new byte[PacketFormat.MAX_PAYLOAD_BYTES], 0, PacketFormat.MAX_PAYLOAD_BYTES);
        case 6 ->
            receive(
                response(
                    script.bytes(PacketFormat.INIT_BYTES - PacketFormat.HANDSHAKE_HEADER_BYTES)));
        default -> speakAsServer();
      }
    }
    return drops;
  }

  private void pause() {
    nowNanos += script.pauseNanos();
    client.advance(nowNanos);
  }

  private void speakAsServer() {
    if (cipher != null) {
      receive(script.sealed(cipher, id));
      return;
    }
    receive(PacketFormat.handshake(PacketFormat.COOKIE, token, PacketFormat.HELLO_BYTES).array());
    if (clientKey != null) {
      DhKey key = script.nextByte() < 240 ? PINNED : OTHER;
      id = script.nextInt();
      byte[] payload = ByteBuffer.allocate(8).putInt(id).putInt(script.nextInt()).array();
      var result =
          NxHandshake.respond(PacketFormat.prologue(token), clientKey, key, OTHER, payload);
      cipher = result.keys.sending();
      provedKey = key.equals(PINNED);
      receive(response(result.response));
    }
  }

  private byte[] response(byte[] message) {
    return PacketFormat.handshake(PacketFormat.RESPONSE, token, PacketFormat.INIT_BYTES)
        .put(message)
        .array();
  }

  private void receive(byte[] packet) {
    last = packet;
    client.receive(packet, packet.length, STRANGER, nowNanos);
  }

  private void sent(byte[] packet, int length, InetSocketAddress to) {
    check(length <= PacketFormat.MAX_DATAGRAM_BYTES, "A datagram is bounded");
    check(to.equals(SERVER), "Nothing turns a client to another address");
    check(
        provedKey || !PacketFormat.isSealed(packet, length),
        "Only the pinned key gets the credential");
    if (PacketFormat.type(packet) == PacketFormat.HELLO) {
      token = PacketFormat.token(packet);
    } else if (PacketFormat.type(packet) == PacketFormat.INIT) {
      clientKey =
          Arrays.copyOfRange(
              packet, PacketFormat.HELLO_BYTES, PacketFormat.HELLO_BYTES + DhKey.BYTES);
    }
  }
}
