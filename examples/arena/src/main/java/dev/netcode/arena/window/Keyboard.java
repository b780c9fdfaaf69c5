package dev.netcode.arena.window;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Buttons;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import dev.netcode.arena.rules.Chat;
import dev.netcode.arena.rules.Controls;
import dev.netcode.arena.rules.Fighter;
import dev.netcode.client.EntityView;
import dev.netcode.client.GameClient;
import dev.netcode.math.Vec2;

/** Turns keys and the mouse into controls, chat and changes of conditions. */
final class Keyboard extends InputAdapter {
  private final GameClient<Controls> client;
  private final ChatBox chat;
  private final InviteStrip invite;
  private final Conditions conditions;

  Keyboard(GameClient<Controls> client, ChatBox chat, InviteStrip invite, Conditions conditions) {
    this.client = client;
    this.chat = chat;
    this.invite = invite;
    this.conditions = conditions;
  }

  /** A press is true for one frame only. The library sees that it lands in exactly one tick. */
  static Controls controls(GameClient<Controls> client, Vec2 pointer, boolean typing) {
    EntityView<Fighter> self = client.controlled(Fighter.class);
    float aim = self == null ? 0 : pointer.minus(self.rendered().position()).radians();
    if (typing) {
      return new Controls(Vec2.ZERO, aim, false, false, false);
    }
    return new Controls(
        new Vec2(axis(Keys.A, Keys.D), axis(Keys.S, Keys.W)),
        aim,
        Gdx.input.isButtonPressed(Buttons.LEFT) || Gdx.input.isButtonJustPressed(Buttons.LEFT),
        Gdx.input.isButtonJustPressed(Buttons.RIGHT),
        Gdx.input.isKeyJustPressed(Keys.SPACE));
  }

  @Override
  public boolean keyDown(int key) {
    if (key == Keys.ENTER && !chat.isTyping()) {
      chat.startTyping();
    } else if (key == Keys.ENTER || key == Keys.ESCAPE) {
      String text = chat.stopTyping();
      if (key == Keys.ENTER && !text.isBlank()) {
        client.send(new Chat.Say(text));
      }
    } else if (!chat.isTyping()) {
      invite.press(key);
      conditions.press(key);
    }
    return true;
  }

  @Override
  public boolean keyTyped(char character) {
    chat.type(character);
    return true;
  }

  private static float axis(int negativeKey, int positiveKey) {
    return (Gdx.input.isKeyPressed(positiveKey) ? 1f : 0f)
        - (Gdx.input.isKeyPressed(negativeKey) ? 1f : 0f);
  }
}
