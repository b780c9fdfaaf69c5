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
    out = new DataOutputStream(new BufferedOutputStream(target, RecordingFormat.MAX_PAYLOAD_BYTES));
    out.writeLong(RecordingFormat.MAGIC);
    out.writeShort(RecordingFormat.VERSION);
    offset = RecordingFormat.PREAMBLE_BYTES;
  }

  void write(int type, byte[] payload, int length) throws IOException {
    int head = RecordingFormat.head(type, length);
    out.writeInt(head);
    out.write(payload, 0, length);
    out.writeInt(RecordingFormat.checksum(offset, head, payload, length));
    offset += RecordingFormat.HEAD_BYTES + length + Integer.BYTES;
  }

  long offset() {
    return offset;
  }

  void flush() throws IOException {
    out.flush();
  }
}
