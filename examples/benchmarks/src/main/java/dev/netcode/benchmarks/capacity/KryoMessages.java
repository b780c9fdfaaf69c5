package dev.netcode.benchmarks.capacity;

import com.esotericsoftware.kryo.Kryo;

/** The fields of the game's input and of what onlookers get, as KryoNet's users declare them. */
final class KryoMessages {
  private KryoMessages() {}

  static void register(Kryo kryo) {
    kryo.register(Input.class);
    kryo.register(Player.class);
    kryo.register(Player[].class);
    kryo.register(Snapshot.class);
  }

  static final class Input {
    int tick;
    float forward;
    float strafe;
    float yaw;
    float pitch;
    boolean jump;
    boolean sprint;
  }

  static final class Player {
    int id;
    float x;
    float y;
    float z;
    float yaw;
    float pitch;
  }

  static final class Snapshot {
    int tick;
    Player[] players = {};
  }
}
