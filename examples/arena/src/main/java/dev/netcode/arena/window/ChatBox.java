package dev.netcode.arena.window;

import dev.netcode.arena.rules.Chat;
import java.util.ArrayDeque;

/** The last few lines of chat, and the one being typed. */
final class ChatBox {
  private static final int LINES = 5;

  private final ArrayDeque<Chat.Line> lines = new ArrayDeque<>();
  private final StringBuilder draft = new StringBuilder();
  private boolean typing;

  void add(Chat.Line line) {
    lines.addLast(line);
    if (lines.size() > LINES) {
      lines.removeFirst();
    }
  }

  boolean isTyping() {
    return typing;
  }

  void startTyping() {
    typing = true;
  }

  void type(char character) {
    if (character == '\b') {
      draft.setLength(Math.max(0, draft.length() - 1));
    } else if (typing && !Character.isISOControl(character) && draft.length() < Chat.MAX_LENGTH) {
      draft.append(character);
    }
  }

  String stopTyping() {
    String text = draft.toString();
    draft.setLength(0);
    typing = false;
    return text;
  }

  void paint(Screen screen) {
    screen.fill(Panel.CHAT);
    Labels labels = screen.labels();
    int top = 132;
    for (Chat.Line line : lines) {
      String text = line.subject().name() + (line.spoken() ? ": " : " ") + line.text();
      labels.startingAt(
          18, top, 480, text, line.spoken() ? Palette.of(line.subject()) : Palette.DIM);
      top -= 20;
    }
    String prompt = typing ? "> " + draft + "_" : "Enter to chat";
    labels.startingAt(18, 28, 480, prompt, typing ? Palette.TEXT : Palette.EDGE);
  }
}
