package dev.netcode.arena.window;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import dev.netcode.arena.rules.Chat;
import dev.netcode.arena.rules.Combat;
import dev.netcode.arena.rules.Controls;
import dev.netcode.arena.rules.Referee;
import dev.netcode.arena.rules.Rocket;
import dev.netcode.arena.rules.Rules;
import dev.netcode.arena.rules.Shot;
import dev.netcode.client.GameClient;
import dev.netcode.transport.ConnectionState;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.udp.UdpClient;
import java.net.InetSocketAddress;

/** The client inside libGDX's loop: in each frame it is updated once, and then drawn. */
public final class ArenaWindow extends ApplicationAdapter {
  private final VisualEffects effects = new VisualEffects();
  private final ChatBox chat = new ChatBox();
  private final NetGraph graph = new NetGraph();
  private final Conditions conditions;
  private final GameClient<Controls> client;
  private String status;

  @SuppressWarnings("NullAway.Init") // libGDX has no graphics before create().
  private Canvas canvas;

  private ArenaWindow(String name, InetSocketAddress server, String match, Conditions conditions) {
    this.conditions = conditions;
    String address = server.getHostString() + ":" + server.getPort();
    status = "Connecting to " + address;
    var builder = GameClient.builder(Rules.GAME);
    client =
        (match.isEmpty() ? builder : builder.match(match))
            .onEvent(Shot.class, effects::shot)
            .onEvent(Rocket.Blast.class, effects::blast)
            .onEvent(Combat.Wound.class, effects::wound)
            .onMessage(Chat.Line.class, chat::add)
            .onTick(graph::add)
            // The library's own words for a timeout would name the proxy.
            .onDisconnect(
                why ->
                    status =
                        why.reason() == Reason.TIMED_OUT
                            ? "No answer from " + address
                            : why.detail())
            .build(UdpClient.builder(conditions.proxyAddress()).connect());
    client.send(new Referee.Join(name));
  }

  /**
   * Joins a match, or the default one if its name is empty, and returns when the window is closed.
   */
  public static void open(
      String name,
      InetSocketAddress server,
      String match,
      Conditions conditions,
      int framesPerSecond) {
    Lwjgl3ApplicationConfiguration config = new Lwjgl3ApplicationConfiguration();
    config.setTitle(("Arena " + name).strip());
    config.setWindowedMode(Canvas.WIDTH, Canvas.HEIGHT);
    config.setForegroundFPS(framesPerSecond);
    config.setIdleFPS(framesPerSecond);
    config.disableAudio(true);
    ArenaWindow window = new ArenaWindow(name, server, match, conditions);
    Runtime.getRuntime().addShutdownHook(new Thread(window.client::close));
    try (window.client) {
      new Lwjgl3Application(window, config);
    }
  }

  @Override
  public void create() {
    canvas = new Canvas();
    Gdx.input.setInputProcessor(new Keyboard(client, chat, conditions));
  }

  @Override
  public void render() {
    client.draw(conditions.drawing());
    client.update(Keyboard.controls(client, canvas.pointer(), chat.isTyping()));

    float frameSeconds = Gdx.graphics.getDeltaTime();
    canvas.beginWorld();
    WorldPainter.paint(canvas, client, conditions.showsOverlay());
    effects.paint(canvas, client, frameSeconds);
    canvas.beginScreen();
    Sidebar.paint(canvas, client, conditions);
    chat.paint(canvas);
    if (conditions.showsOverlay()) {
      graph.paint(canvas, client.stats(), frameSeconds);
    }
    if (client.state() != ConnectionState.CONNECTED) {
      canvas.banner(status);
    }
    canvas.end();
  }

  @Override
  public void resize(int width, int height) {
    canvas.resize(width, height);
  }

  @Override
  public void dispose() {
    canvas.dispose();
  }
}
