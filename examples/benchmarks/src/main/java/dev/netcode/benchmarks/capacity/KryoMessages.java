package dev.netcode.benchmarks.capacity;

import com.esotericsoftware.kryo.Kryo;

/** The fields of the game's input and of what onlookers get, as KryoNet's users declare them. */
public final class KryoMessages {
  private KryoMessages() {}

  static void register(Kryo kryo) {
    kryo.register(Input.class);
    kryo.register(Player.class);
    kryo.register(Player[].class);
    kryo.register(Snapshot.class);
  }

  /** A message or a part of one. */
  public static final class Input {
    public int tick;
    public float forward;
    public float strafe;
    public float yaw;
    public float pitch;
    public boolean jump;
    public boolean sprint;
  }

  /** A message or a part of one. */
  public static final class Player {
    public int id;
    public float x;
    public float y;
    public float z;
    public float yaw;
    public float pitch;
  }

  /** A message or a part of one. */
  public static final class Snapshot {
    public int tick;
    public Player[] players = {};
  }
}
