package dev.netcode.recording;

import java.nio.ByteBuffer;
import java.util.zip.Checksum;

/** The constants and checksums of the file format. */
public final class RecordingFormat {
  /** The most changes in one tick, and the most that wait to be written. */
  public static final int MAX_CHANGES = 1 << 19;

  // The reasons in an end chunk.
  public static final int CLOSED = 0;
  public static final int FELL_BEHIND = 1;
  public static final int FAILED = 2;

  // The bytes 0x89, "NETREC" and a line feed. A transfer in text mode damages the first or the
  // last.
  static final long MAGIC = 0x894E45545245430AL;

  /**
   * Version 1 rounds the numbers of events differently, flags every lane of a row, and has no
   * operation above CONTROL.
   */
  static final int VERSION = 2;

  static final int PREAMBLE_BYTES = Long.BYTES + Short.BYTES;

  static final int HEADER = 1;
  static final int KEYFRAME = 2;
  static final int TICK = 3;
  static final int END = 4;

  /** Added to a chunk's type when the next chunk continues it. */
  static final int MORE = 0x80;

  /** The type of a chunk whose bytes are the start of the next chunk's payload. */
  static final int CUT = 5;

  /** The most bytes in a payload that is cut into several chunks. It holds the largest change. */
  static final int MAX_JOINED_BYTES = 1 << 20;

  static final int HEAD_BYTES = 4;
  static final int MAX_PAYLOAD_BYTES = 0xFFFF;

  /** A chunk is ended at this size. */
  static final int FULL_PAYLOAD_BYTES = 1 << 15;

  // The operations in a payload. The commonest have the shortest codes.
  static final int MOVE = 0;
  static final int INPUT = 1;
  static final int MOTORS = 2;
  static final int STOP = 3;
  static final int EVENT = 4;
  static final int SPAWN = 5;
  static final int REMOVE = 6;
  static final int TELEPORT = 7;
  static final int CONTROL = 8;
  static final int WORLD_MOTOR = 9;
  static final int SAW = 10;

  private RecordingFormat() {}

  /**
   * Returns a chunk's first four bytes: its type, its length, and a check byte that tells a damaged
   * length from a truncated file.
   */
  static int head(int type, int length) {
    int check = (type ^ length ^ (length >>> Byte.SIZE) ^ 0xA5) & 0xFF;
    return type << 24 | length << Byte.SIZE | check;
  }

  /**
   * Returns a chunk's checksum. It covers the offset, to detect a lost, repeated or moved chunk.
   */
  static int checksum(long offset, int head, byte[] payload, int from, int length) {
    Checksum sum = Crc32c.create();
    byte[] place =
        ByteBuffer.allocate(Long.BYTES + HEAD_BYTES).putLong(offset).putInt(head).array();
    sum.update(place, 0, place.length);
    sum.update(payload, from, length);
    return (int) sum.getValue();
  }
}
