package dev.netcode.browser;

import static dev.netcode.transport.ConnectionState.CONNECTED;
import static io.netty.handler.codec.quic.QuicStreamType.UNIDIRECTIONAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.netcode.client.GameClient;
import dev.netcode.field.MaxLength;
import dev.netcode.game.Game;
import dev.netcode.server.GameHost;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.udp.Tickets;
import dev.netcode.udp.UdpClient;
import dev.netcode.udp.UdpServer;
import dev.netcode.udp.io.ServerLink;
import dev.netcode.udp.protocol.ServerLimits;
import dev.netcode.udp.protocol.SessionSettings;
import dev.netcode.webtransport.WebTransportServer;
import dev.netcode.webtransport.quic.WebTransportProtocol;
import dev.netcode.webtransport.session.Origins;
import dev.netcode.webtransport.tls.Certificates;
import dev.netcode.webtransport.tls.SelfSignedCertificates;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Certificates, origins, limits and whole games, over QUIC on loopback. */
class OverQuicTest {
  public record Move(boolean go) {}

  public record Walker(int steps) {}

  public record Note(@MaxLength(200) String text) {}

  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  private static final Game<Move> GAME =
      Game.builder("walk", Move.class)
          .entity(
              Walker.class,
              () -> (walker, move, step) -> new Walker(walker.steps() + (move.go() ? 1 : 0)))
          .message(Note.class)
          .build();

  private final List<AutoCloseable> open = new ArrayList<>();
  private final List<Runnable> updates = new ArrayList<>();
  private volatile Instant now = Instant.now();

  @AfterEach
  void closeAll() throws Exception {
    while (!open.isEmpty()) {
      open.remove(open.size() - 1).close();
    }
  }

  @Test
  void aHostPutsABrowserAndADesktopInTheMatchOfTheirTickets() {
    Tickets tickets = Tickets.withSecret("a secret that has 32 bytes in it".getBytes(UTF_8));
    UdpServer udp = UdpServer.builder(ANY_PORT).bind();
    WebTransportServer web = WebTransportServer.builder(ANY_PORT).alongside(udp).bind();
    GameHost host =
        GameHost.builder()
            .admission(tickets.admission(udp.fingerprint()))
            .onDemand(match -> server())
            .build(web);
    open.add(host);
    updates.add(host::update);
    String ticket = tickets.issue(udp.fingerprint(), "ann", "final");
    List<GameClient<Move>> both =
        List.of(
            play(connect(new QuicBrowser(web.address(), web.pin()), ticket)),
            play(
                UdpClient.builder(udp.address())
                    .pin(udp.fingerprint())
                    .credential(tickets.issue(udp.fingerprint(), "bob", "final"))
                    .connect()));

    for (GameClient<Move> client : both) {
      until(
          () ->
              client.entities(Walker.class).stream()
                      .filter(walker -> walker.authoritative().steps() > 0)
                      .count()
                  == 2);
      assertThat(client.stats().malformedDatagrams()).isZero();
    }
    GameClient<Move> thief = play(connect(new QuicBrowser(web.address(), web.pin()), ticket));
    until(() -> thief.disconnect() != null);
    assertThat(thief.disconnect().reason()).isEqualTo(Reason.REFUSED);
  }

  @Test
  void aPagesLastMessageArrivesAfterItHasClosed() {
    List<Object> heard = new ArrayList<>();
    WebTransportServer web = WebTransportServer.builder(ANY_PORT).bind();
    GameServer<Move> server =
        server()
            .onMessage(Note.class, (player, note) -> heard.add(note.text().length()))
            .onLeave((player, why) -> heard.add(why.reason()))
            .build(web);
    open.add(server);
    updates.add(server::update);
    GameClient<Move> client = play(connect(new QuicBrowser(web.address(), web.pin()), ""));
    until(() -> client.state() == CONNECTED);

    client.send(new Note("x".repeat(200)));
    client.close();
    until(() -> heard.contains(Reason.LEFT));
    assertThat(heard).containsExactly(200, Reason.LEFT);
  }

  @Test
  void aPinAndALiveSessionOutlastARenewal() throws Exception {
    Certificates certificates = new SelfSignedCertificates(() -> now);
    var protocol = new WebTransportProtocol(certificates, Origins.LOOPBACK, SessionSettings.SERVER);
    ServerLink server = new ServerLink(ANY_PORT, protocol, ServerLimits.DEFAULT, 1, null);
    Heard heard = new Heard();
    open.add(server::close);
    updates.add(() -> server.poll(connection -> heard));
    now = now.plus(ofDays(7)).minusSeconds(1);
    QuicBrowser page = new QuicBrowser(server.address(), certificates.pin());
    ClientTransport early = join(page);

    now = now.plusSeconds(1);
    join(page);
    early.send(new byte[] {'a'}, 1);
    until(() -> heard.texts.contains("a"));
    assertThat(page.shown).hasSize(2).doesNotHaveDuplicates();
    for (X509Certificate certificate : page.shown) {
      certificate.checkValidity(Date.from(now.minus(ofDays(2))));
      certificate.checkValidity(Date.from(now.plus(ofDays(2))));
      Instant from = certificate.getNotBefore().toInstant();
      assertThat(Duration.between(from, certificate.getNotAfter().toInstant()))
          .isLessThan(ofDays(14));
    }

    now = now.plus(ofDays(7));
    assertThat(refusalOf(page)).contains("the pin is its current one");
  }

  @Test
  void aRealCertificateNeedsNoPin(@TempDir Path folder) throws Exception {
    X509Bundle authority =
        new CertificateBuilder().subject("CN=CA").setIsCertificateAuthority(true).buildSelfSigned();
    X509Bundle issued = new CertificateBuilder().subject("CN=localhost").buildIssuedBy(authority);
    Path chain = Files.writeString(folder.resolve("chain.pem"), issued.getCertificatePathPEM());
    Path key = Files.writeString(folder.resolve("key.pem"), issued.getPrivateKeyPEM());
    WebTransportServer web = bind(WebTransportServer.builder(ANY_PORT).certificate(chain, key));
    QuicBrowser page = new QuicBrowser(web.address(), web.pin());
    join(page);

    assertThat(web.pin()).isEmpty();
    assertThat(page.shown).containsExactly(issued.getCertificate());
  }

  @Test
  void theRequestsOriginDecides() {
    WebTransportServer web =
        bind(
            WebTransportServer.builder(ANY_PORT).origins("https://game.example").maxConnections(1));
    QuicBrowser page = new QuicBrowser(web.address(), web.pin());
    assertThat(refusalOf(page)).startsWith("REFUSED").contains("origin");

    page.origin = "https://game.example";
    join(page);
    assertThat(refusalOf(page)).startsWith("FULL");
  }

  @Test
  void anyOtherRequestEndsTheConnection() {
    WebTransportServer web = bind(WebTransportServer.builder(ANY_PORT));
    QuicBrowser page = new QuicBrowser(web.address(), web.pin());
    page.protocol = "websocket";

    assertThat(refusalOf(page)).endsWith("The connection ended");
  }

  @Test
  void aPeersBrokenStreamsAreCountedAndNotLogged() throws Exception {
    WebTransportServer web = bind(WebTransportServer.builder(ANY_PORT));
    QuicBrowser page = new QuicBrowser(web.address(), web.pin());
    join(page);
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    PrintStream standardError = System.err;
    open.add(() -> System.setErr(standardError));
    System.setErr(new PrintStream(log, true, UTF_8));

    QuicChannel connection = page.connection;
    connection.createStream(UNIDIRECTIONAL, null).get().shutdownOutput(1).sync();
    until(() -> web.drops().equals(Map.of("malformed", 1L)));
    // A second frame of settings, with nothing in it, is an error of the whole connection.
    QuicStreamChannel control = Http3.getLocalControlStream(connection);
    var unused =
        control.pipeline().firstContext().writeAndFlush(Unpooled.wrappedBuffer(new byte[] {4, 0}));
    until(() -> !connection.isOpen());
    assertThat(log.toString(UTF_8)).doesNotContain("[netcode-udp-server]");
  }

  @Test
  void handshakesOverTheBudgetAreDropped() {
    WebTransportServer web = bind(WebTransportServer.builder(ANY_PORT).maxHandshakesPerSecond(1));
    QuicBrowser page = new QuicBrowser(web.address(), web.pin());
    List<ClientTransport> clients = new ArrayList<>();
    for (int count = 0; count < 10; count++) {
      clients.add(connect(page, ""));
    }
    until(() -> clients.stream().anyMatch(client -> client.state() == CONNECTED));

    until(() -> web.drops().containsKey("handshake-budget"));
    assertThat(page.shown).hasSizeLessThan(clients.size());
  }

  private static GameServerBuilder<Move> server() {
    return GameServer.builder(GAME).onJoin(player -> player.spawn(new Walker(0)));
  }

  private WebTransportServer bind(WebTransportServer.Builder builder) {
    WebTransportServer web = builder.bind();
    open.add(web);
    return web;
  }

  private ClientTransport connect(QuicBrowser page, String credential) {
    ClientTransport client = page.connect(credential.getBytes(UTF_8), ofSeconds(30));
    open.add(client);
    return client;
  }

  private ClientTransport join(QuicBrowser page) {
    ClientTransport client = connect(page, "");
    until(() -> client.state() == CONNECTED);
    return client;
  }

  private String refusalOf(QuicBrowser page) {
    ClientTransport client = connect(page, "");
    Heard heard = new Heard();
    updates.add(() -> client.poll(heard));
    until(() -> heard.close != null);
    return heard.close.toString();
  }

  private GameClient<Move> play(ClientTransport transport) {
    GameClient<Move> client = GameClient.builder(GAME).build(transport);
    open.add(client);
    updates.add(() -> client.update(new Move(true)));
    return client;
  }

  private void until(Callable<Boolean> condition) {
    await()
        .pollInSameThread()
        .pollInterval(ofMillis(2))
        .atMost(ofSeconds(30))
        .until(
            () -> {
              updates.forEach(Runnable::run);
              return condition.call();
            });
  }
}
