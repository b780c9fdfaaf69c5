package dev.netcode.protocol;

/** The bounds on what one end of a connection sends. */
public record SendLimits(int maxPayloadBytes, int bytesPerSecond, int maxQueuedBytes) {
  public static final int DEFAULT_BYTES_PER_SECOND = 256_000;
  public static final int MIN_BYTES_PER_SECOND = 8_000;
  public static final int MAX_QUEUED_BYTES = 4 << 20;

  public SendLimits {
    if (maxPayloadBytes < PacketChannel.MIN_PAYLOAD_BYTES) {
      throw new IllegalArgumentException(
          String.format(
              "The transport carries %d bytes a datagram. It must carry at least %d.",
              maxPayloadBytes, PacketChannel.MIN_PAYLOAD_BYTES));
    }
  }

  public static int checkedBytesPerSecond(int bytesPerSecond) {
    if (bytesPerSecond < MIN_BYTES_PER_SECOND) {
      throw new IllegalArgumentException(
          String.format(
              "%d bytes a second is too few for the headers alone. Use at least %d.",
              bytesPerSecond, MIN_BYTES_PER_SECOND));
    }
    return bytesPerSecond;
  }
}
