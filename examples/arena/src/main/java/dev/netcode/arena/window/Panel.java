package dev.netcode.arena.window;

/** The parts of the window, in pixels from its bottom left corner. */
enum Panel {
  /** It reaches above the top wall, where the name of a fighter beside that wall goes. */
  FIELD(8, 150, 1024, 568),
  CHAT(8, 8, 500, 134),
  GRAPH(516, 8, 516, 134),
  SCORES(1040, 450, 232, 262),
  GEAR(1040, 346, 232, 96),
  KEYS(1040, 8, 232, 330);

  final float left;
  final float bottom;
  final float width;
  final float height;

  Panel(float left, float bottom, float width, float height) {
    this.left = left;
    this.bottom = bottom;
    this.width = width;
    this.height = height;
  }

  float right() {
    return left + width;
  }

  float top() {
    return bottom + height;
  }
}
