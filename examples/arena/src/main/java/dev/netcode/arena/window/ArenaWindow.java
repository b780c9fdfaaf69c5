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
import dev.netcode.transport.ClientTransport;
import dev.netcode.transport.ConnectionState;
import java.util.Random;

/** The client inside libGDX's loop: in each frame it is updated once, and then drawn. */
public final class ArenaWindow extends ApplicationAdapter {
  private final VisualEffects effects = new VisualEffects();
  private final ChatBox chat = new ChatBox();
  private final NetGraph graph = new NetGraph();
  private final InviteStrip invite;
  private final Conditions conditions;
  private final GameClient<Controls> client;
  private String status;

  @SuppressWarnings("NullAway.Init") // libGDX has no graphics before create().
  private Canvas canvas;

  private ArenaWindow(
      String name,
      ClientTransport transport,
      String server,
      String match,
      String invite,
      Conditions conditions) {
    this.conditions = conditions;
    this.invite = new InviteStrip(invite);
    status = "Connecting to " + server;
    var builder = GameClient.builder(Rules.GAME);
    client =
        (match.isEmpty() ? builder : builder.match(match))
            .onEvent(Shot.class, effects::shot)
            .onEvent(Rocket.Blast.class, effects::blast)
            .onEvent(Combat.Wound.class, effects::wound)
            .onMessage(Chat.Line.class, chat::add)
            .onTick(graph::add)
            .onDisconnect(why -> status = why.detail())
            .build(new ImpairedTransport(transport, conditions, new Random()));
    client.send(new Referee.Join(name));
  }

  /**
   * Joins a match, or the default one if its name is empty, and returns when the window is closed.
   *
   * @param server what to call the server while connecting
   * @param invite the invite to show, or the empty string
   */
  public static void open(
      String name,
      ClientTransport transport,
      String server,
      String match,
      String invite,
      Conditions conditions,
      int framesPerSecond) {
    ArenaWindow window = new ArenaWindow(name, transport, server, match, invite, conditions);
    Runtime.getRuntime().addShutdownHook(new Thread(window.client::close));
    try (window.client) {
      new Lwjgl3Application(window, configuration(("Arena " + name).strip(), framesPerSecond));
    }
  }

  static Lwjgl3ApplicationConfiguration configuration(String title, int framesPerSecond) {
    Lwjgl3ApplicationConfiguration config = new Lwjgl3ApplicationConfiguration();
    config.setTitle(title);
    config.setWindowedMode(Canvas.WIDTH, Canvas.HEIGHT);
    config.setForegroundFPS(framesPerSecond);
    config.setIdleFPS(framesPerSecond);
    config.disableAudio(true);
    return config;
  }

  @Override
  public void create() {
    canvas = new Canvas();
    Gdx.input.setInputProcessor(new Keyboard(client, chat, invite, conditions));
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
    invite.paint(canvas);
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
