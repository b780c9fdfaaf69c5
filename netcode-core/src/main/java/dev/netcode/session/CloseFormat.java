package dev.netcode.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import java.nio.ByteBuffer;
import java.util.List;

/** The body of a close packet: the reason's code, and then the detail in UTF-8. */
public final class CloseFormat {
  /** The index is the code on the wire, which must not change if the enum is reordered. */
  private static final List<Reason> REASONS =
      List.of(
          Reason.ERROR,
          Reason.LEFT,
          Reason.REFUSED,
          Reason.FULL,
          Reason.MISMATCH,
          Reason.WRONG_KEY,
          Reason.KICKED,
          Reason.TIMED_OUT,
          Reason.SERVER_CLOSED,
          Reason.UNKNOWN_HOST,
          Reason.REPLACED,
          Reason.LIMIT_EXCEEDED);

  private CloseFormat() {}

  public static byte[] encode(Disconnect why) {
    byte[] detail = why.detail().getBytes(UTF_8);
    int code = Math.max(0, REASONS.indexOf(why.reason()));
    return ByteBuffer.allocate(1 + detail.length).put((byte) code).put(detail).array();
  }

  /** Reads a body of at least one byte. */
  public static Disconnect decode(byte[] bytes, int offset, int length) {
    int code = bytes[offset] & 0xff;
    return new Disconnect(
        REASONS.get(code < REASONS.size() ? code : 0),
        new String(bytes, offset + 1, length - 1, UTF_8));
  }
}
