package dev.netcode.arena.window;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Files;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.BitmapFont.BitmapFontData;
import com.badlogic.gdx.graphics.g2d.GlyphLayout.GlyphRun;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.math.Rectangle;
import dev.netcode.arena.rules.Chat;
import dev.netcode.arena.rules.Controls;
import dev.netcode.arena.rules.Fighter.Profile;
import dev.netcode.arena.rules.Referee;
import dev.netcode.arena.rules.Rules;
import dev.netcode.arena.window.Labels.Label;
import dev.netcode.client.GameClient;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.network.Route;
import dev.netcode.udp.LanGame;
import dev.netcode.udp.UdpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Paints each panel at its fullest, with the window's font, and measures where the glyphs fall. */
class WindowLayoutTest {
  private static final String WIDEST_NAME = "W".repeat(Profile.MAX_NAME_LENGTH);
  private static final String WIDEST_LINE = "W".repeat(Chat.MAX_LENGTH);

  private final BitmapFont font = fontWithoutTexture();
  private final Labels labels = new Labels(font);
  private final Screen screen =
      new Screen() {
        @Override
        public void rect(float left, float bottom, float width, float height, Color colour) {}

        @Override
        public Labels labels() {
          return labels;
        }
      };

  @Test
  void chatStaysInItsPanel() {
    ChatBox chat = new ChatBox();
    for (String text : List.of("scrolled away", "hello", "a\nb\nc", "", WIDEST_LINE, "bye")) {
      chat.add(new Chat.Line(new Profile(WIDEST_NAME, 0, 0, 0), text, true));
    }
    chat.startTyping();
    WIDEST_LINE.chars().forEach(key -> chat.type((char) key));

    chat.paint(screen);

    assertThat(laidOutIn(Panel.CHAT)).hasSize(6);
  }

  @Test
  void theSidebarAndTheGraphOfAFullMatchStayInTheirPanels() {
    try (Match<Controls> match = Match.start(Rules.server(), 1)) {
      List<GameClient<Controls>> clients = new ArrayList<>();
      for (int seat = 0; seat < Rules.MAX_PLAYERS; seat++) {
        clients.add(match.join(Route.LTE).game());
        clients.get(seat).send(new Referee.Join(WIDEST_NAME));
      }
      match.run(ofSeconds(3));

      Sidebar.paint(
          screen,
          clients.get(0),
          new Conditions(Conditions.MAX_LATENCY_MILLIS, Conditions.MAX_LOSS_PERCENT));
      List<Label> sidebar = laidOutIn(Panel.SCORES, Panel.GEAR, Panel.KEYS);
      new NetGraph().paint(screen, clients.get(0).stats(), 1);
      List<Label> graph = laidOutIn(Panel.GRAPH);

      assertThat(sidebar).extracting(Label::text).contains("A R E N A", "health", "+1000 ms");
      assertThat(sidebar)
          .filteredOn(WindowLayoutTest::isCutShort)
          .hasSize(Rules.MAX_PLAYERS)
          .allMatch(label -> label.text().equals(WIDEST_NAME));
      assertThat(graph).hasSize(9).noneMatch(WindowLayoutTest::isCutShort);
    }
  }

  @Test
  void namesInTheCornersAndALongBannerStayOnTheField() {
    Panel field = Panel.FIELD;
    for (float x : new float[] {field.left, field.right()}) {
      for (float y : new float[] {field.bottom, field.top() + 20}) {
        labels.centredIn(field, x, y, WIDEST_NAME, Palette.TEXT);
      }
    }
    screen.banner("The server said:\n".repeat(60));

    assertThat(laidOutIn(field)).hasSize(5);
  }

  @Test
  void theLongestInviteIsShownWhole() {
    String invite = "mw".repeat(106);
    new InviteStrip(invite).paint(screen);

    List<Label> strip = laidOutIn(Panel.FIELD);
    assertThat(strip.stream().skip(1)).noneMatch(WindowLayoutTest::isCutShort);
    assertThat(String.join("", strip.stream().skip(1).map(Label::text).toList())).isEqualTo(invite);
  }

  @Test
  void aFullListOfLanGamesFitsAndKeepsItsSelection() {
    List<LanGame> games = new ArrayList<>();
    var local = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    for (int i = 0; i < 20; i++) {
      try (UdpServer server = UdpServer.builder(local).invites().bind()) {
        games.add(new LanGame("W".repeat(64), "", 65_535, server.invite()));
      }
    }
    LanList list = new LanList();
    list.update(games);
    list.move(3);
    list.update(games.subList(2, 20));
    list.paint(screen);

    assertThat(list.selection()).isEqualTo(games.get(3).invite());
    assertThat(laidOutIn(Panel.FIELD)).hasSize(2 + 2 * 16);
  }

  /** Checks that each label lies within one of the panels, and clear of every other label. */
  private List<Label> laidOutIn(Panel... panels) {
    List<Label> written = labels.take();
    List<Rectangle> taken = new ArrayList<>();
    for (Label label : written) {
      Rectangle box = boundsOf(label);
      assertThat(panels)
          .as("the panel of '%s' at %s", label.text(), box)
          .anyMatch(
              panel ->
                  box.x >= panel.left
                      && box.x + box.width <= panel.right()
                      && box.y >= panel.bottom
                      && box.y + box.height <= panel.top());
      assertThat(taken).as("labels under '%s'", label.text()).noneMatch(box::overlaps);
      taken.add(box);
    }
    return written;
  }

  private Rectangle boundsOf(Label label) {
    float left = Float.POSITIVE_INFINITY;
    float right = Float.NEGATIVE_INFINITY;
    for (int index = 0; index < label.glyphs().runs.size; index++) {
      GlyphRun run = label.glyphs().runs.get(index);
      left = Math.min(left, label.left() + run.x);
      right = Math.max(right, label.left() + run.x + run.width);
    }
    float height = label.glyphs().height - font.getDescent();
    return new Rectangle(left, label.top() - height, right - left, height);
  }

  private static boolean isCutShort(Label label) {
    return label.glyphs().runs.peek().glyphs.peek().id == '.';
  }

  /** The font of {@code new BitmapFont()}. Its measurements need no graphics. */
  private static BitmapFont fontWithoutTexture() {
    var file = new Lwjgl3Files().classpath("com/badlogic/gdx/utils/lsans-15.fnt");
    return new BitmapFont(new BitmapFontData(file, false), new TextureRegion(), true) {
      @Override
      protected void load(BitmapFontData data) {}
    };
  }
}
