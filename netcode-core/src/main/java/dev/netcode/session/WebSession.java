package dev.netcode.session;

/** Either end of a session whose packets travel in {@link WebFormat}. */
public abstract class WebSession extends Session {
  private final byte[] outgoing = new byte[WebFormat.MAX_PACKET_BYTES];

  protected WebSession(long nowNanos) {
    super(nowNanos);
  }

  /** Sends a whole packet, or drops it if there is no link. The array is valid only in the call. */
  protected abstract void sendPacket(byte[] packet, int length);

  /** Handles a join, a resume or an accept that reaches an open session. */
  protected abstract void handshake(byte[] packet, long nowNanos);

  /** Takes a packet that {@link WebFormat#isValid}. */
  public final void receive(byte[] packet, int length, long nowNanos) {
    int type = WebFormat.type(packet);
    if (hear(type, packet, 1, length - 1, nowNanos)) {
      if (type == DATA) {
        deliver(packet, 1, length - 1, nowNanos);
      } else if (type < DATA) {
        handshake(packet, nowNanos);
      }
    }
  }

  @Override
  protected final void transmit(int type, byte[] body, int offset, int length) {
    outgoing[0] = (byte) type;
    System.arraycopy(body, offset, outgoing, 1, length);
    sendPacket(outgoing, 1 + length);
  }
}
