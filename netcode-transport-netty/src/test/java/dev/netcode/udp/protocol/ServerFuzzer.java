package dev.netcode.udp.protocol;

import static dev.netcode.udp.protocol.FuzzScript.check;

import dev.netcode.transport.Admission;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import dev.netcode.udp.Tickets;
import dev.netcode.udp.noise.DhKey;
import dev.netcode.udp.noise.KeyExchange;
import dev.netcode.udp.noise.KeyExchange.SessionKeys;
import dev.netcode.udp.noise.NxHandshake;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Random;

/** A Jazzer target for all that a server decodes: handshakes, sealed packets and tickets. */
public final class ServerFuzzer implements Acceptor {
  private static final int ID = 7;
  private static final DhKey KEY = DhKey.generate(new Random(1));
  private static final List<InetSocketAddress> SENDERS =
      List.of(
          new InetSocketAddress(NetUtil.LOCALHOST4, 1),
          new InetSocketAddress(NetUtil.LOCALHOST6, 2));
  private static final Admission TICKETS =
      Tickets.withSecret(KEY.secret()).admission(Fingerprints.of(KEY.publicKey()));

  // Agreed once, because a key agreement per input would leave little time for anything else.
  private static final KeyExchange.Result AGREED =
      NxHandshake.respond(new byte[0], KEY.publicKey(), KEY, KEY, new byte[0]);
  private static final SessionKeys PEER =
      NxHandshake.finish(new byte[0], KEY.publicKey(), KEY, AGREED.response).keys;

  private final Drops drops = new Drops();
  private final FuzzScript script;
  private final ServerEndpoint server;
  private final UdpServerSession session;
  private long nowNanos;
  private byte[] last = new byte[0];
  private int replyBytes;
  private long cookie;

  ServerFuzzer(byte[] input) {
    script = new FuzzScript(input);
    var limits = new ServerLimits(1, 1, 1, 1);
    server =
        new ServerEndpoint(
            new NxHandshake(KEY),
            SessionSettings.SERVER,
            limits,
            this,
            this::sent,
            drops,
            new Random(2),
            0);
    FuzzScript.rearm(AGREED.keys.sending());
    session = new UdpServerSession(server, ID, AGREED.keys, SENDERS.get(0), 0);
    server.add(session);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    new ServerFuzzer(input).run();
  }

  Drops run() {
    while (script.hasMore()) {
      int choice = script.nextByte();
      InetSocketAddress from = SENDERS.get(choice >> 7);
      switch (choice & 15) {
        case 0 -> receive(script.body(), from);
        case 1, 2 -> receive(script.handshake(script.nextByte()), from);
        case 3 -> requestWithCookie(from);
        case 4 -> receive(script.tampered(last), from);
        case 5 -> pause();
        case 6 -> judge(Base64.getUrlEncoder().encode(script.body()));
        case 7 -> answerChallenge(from);
        case 8 -> actAsGame();
        default -> receive(script.sealed(PEER.sending(), ID), from);
      }
      check(server.sessionCount() <= 1 + Responder.MAX_ATTEMPTS, "Sessions are bounded");
      check(server.connections() == 0 || server.connections() == 1, "Connections are bounded");
    }
    return drops;
  }

  @Override
  public boolean hasRoom() {
    return true;
  }

  @Override
  public Receiver accept(UdpSession accepted, byte[] credential) {
    check(credential.length <= PacketFormat.MAX_CREDENTIAL_BYTES, "A credential is bounded");
    judge(credential);
    return FuzzScript.strictReceiver();
  }

  private static void judge(byte[] credential) {
    Admission.Verdict verdict = TICKETS.admit(credential).toCompletableFuture().join();
    check(verdict instanceof Admission.Refuse, "No ticket was issued");
  }

  private void pause() {
    nowNanos += script.pauseNanos();
    server.advance(nowNanos);
  }

  private void actAsGame() {
    if (script.nextByte() < 32) {
      session.close(new Disconnect(Disconnect.Reason.KICKED, ""), nowNanos);
    } else {
      session.send(new byte[PacketFormat.MAX_PAYLOAD_BYTES], 0, PacketFormat.MAX_PAYLOAD_BYTES);
    }
  }

  private void requestWithCookie(InetSocketAddress from) {
    int token = script.nextByte();
    receive(
        PacketFormat.handshake(PacketFormat.HELLO, token, PacketFormat.HELLO_BYTES).array(), from);
    receive(PacketFormat.init(token, cookie, script.bytes(DhKey.BYTES)), from);
  }

  private void answerChallenge(InetSocketAddress from) {
    long answer = server.pathCookies.issue(ID, from, nowNanos);
    byte[] body = ByteBuffer.allocate(Long.BYTES).putLong(answer).array();
    receive(script.seal(PEER.sending(), ID, PacketFormat.ANSWER, body), from);
  }

  private void receive(byte[] packet, InetSocketAddress from) {
    last = packet;
    replyBytes = 0;
    server.receive(packet, packet.length, from, nowNanos);
    check(replyBytes <= packet.length, "An unproven address gets no more than it sent");
  }

  private void sent(byte[] packet, int length, InetSocketAddress to) {
    check(length <= PacketFormat.MAX_DATAGRAM_BYTES, "A datagram is bounded");
    if (!PacketFormat.isSealed(packet, length) || !to.equals(session.peer())) {
      replyBytes += length;
    }
    if (PacketFormat.type(packet) == PacketFormat.COOKIE) {
      cookie = PacketFormat.longAt(packet, PacketFormat.HANDSHAKE_HEADER_BYTES);
    }
  }
}
