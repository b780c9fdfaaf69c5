package dev.netcode.recording;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Frames payloads as checksummed chunks. */
final class ChunkWriter {
  private final DataOutputStream out;
  private long offset;

  ChunkWriter(OutputStream target) throws IOException {
    out = new DataOutputStream(new BufferedOutputStream(target, Format.MAX_PAYLOAD_BYTES));
    out.writeLong(Format.MAGIC);
    out.writeShort(Format.VERSION);
    offset = Format.PREAMBLE_BYTES;
  }

  void write(int type, byte[] payload, int length) throws IOException {
    int head = Format.head(type, length);
    out.writeInt(head);
    out.write(payload, 0, length);
    out.writeInt(Format.checksum(offset, head, payload, length));
    offset += Format.HEAD_BYTES + length + Integer.BYTES;
  }

  long offset() {
    return offset;
  }

  void flush() throws IOException {
    out.flush();
  }
}
