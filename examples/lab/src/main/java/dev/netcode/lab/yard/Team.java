package dev.netcode.lab.yard;

/** Who may see something. */
enum Team {
  ALL,
  RED,
  BLUE;

  static Team of(int seat) {
    return seat % 2 == 0 ? RED : BLUE;
  }

  boolean includes(int seat) {
    return this == ALL || this == of(seat);
  }
}
