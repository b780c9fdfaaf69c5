package dev.netcode.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;

/** Reads and checks one chunk at a time, into one buffer of bounded size. */
final class ChunkReader {
  private byte[] payload = new byte[RecordingFormat.MAX_PAYLOAD_BYTES];
  final int version;
  private int type;
  private int length;
  private boolean continues;
  private final SeekableByteChannel file;
  private DataInputStream in;
  private long offset;

  ChunkReader(SeekableByteChannel file) throws IOException {
    this.file = file;
    in = streamAt(file, 0);
    byte[] preamble = new byte[(int) Math.min(file.size(), RecordingFormat.PREAMBLE_BYTES)];
    in.readFully(preamble);
    byte[] magic = ByteBuffer.allocate(Long.BYTES).putLong(RecordingFormat.MAGIC).array();
    int compared = Math.min(preamble.length, magic.length);
    if (!Arrays.equals(Arrays.copyOf(preamble, compared), Arrays.copyOf(magic, compared))) {
      throw new UnreadableException("is not a recording: it does not start as one does.");
    }
    if (preamble.length < RecordingFormat.PREAMBLE_BYTES) {
      throw UnreadableException.noTick();
    }
    version = ByteBuffer.wrap(preamble).getChar(Long.BYTES);
    if (version > RecordingFormat.VERSION) {
      throw new UnreadableException(
          String.format(
              "has format version %d, and this release reads up to %d. Use a newer release.",
              version, RecordingFormat.VERSION));
    }
    if (version == 0) {
      throw new UnreadableException("is damaged: its format version is 0.");
    }
    offset = RecordingFormat.PREAMBLE_BYTES;
  }

  /** Returns where the next chunk starts. */
  long offset() {
    return offset;
  }

  void seek(long newOffset) throws IOException {
    in = streamAt(file, newOffset);
    offset = newOffset;
  }

  /** Reads a chunk, or returns false if the file ends before the chunk does. */
  boolean next() throws IOException {
    try {
      length = 0;
      do {
        readPiece();
      } while (type == RecordingFormat.CUT && version > 1);
      return true;
    } catch (EOFException cutShort) {
      return false;
    }
  }

  private void readPiece() throws IOException {
    int head = in.readInt();
    int count = head >>> Byte.SIZE & RecordingFormat.MAX_PAYLOAD_BYTES;
    if (head != RecordingFormat.head(head >>> 24, count)) {
      throw new MalformedException("the head of a chunk fails its check");
    }
    if (length + count > RecordingFormat.MAX_JOINED_BYTES) {
      throw new MalformedException("a payload is too long");
    }
    payload =
        length + count > payload.length
            ? Arrays.copyOf(payload, RecordingFormat.MAX_JOINED_BYTES)
            : payload;
    in.readFully(payload, length, count);
    if (in.readInt() != RecordingFormat.checksum(offset, head, payload, length, count)) {
      throw new MalformedException("a chunk fails its checksum");
    }
    type = head >>> 24 & ~RecordingFormat.MORE;
    continues = head < 0;
    length += count;
    offset += RecordingFormat.HEAD_BYTES + count + Integer.BYTES;
  }

  int type() {
    return type;
  }

  /** Says whether the next chunk continues this one. */
  boolean continues() {
    return continues;
  }

  /** Returns a reader of this chunk's payload, which is valid until the next chunk is read. */
  BitReader payload() {
    return new BitReader().wrap(payload, 0, length);
  }

  /** Reads the chunks of the header, and returns its text. */
  String readHeader() throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    do {
      if (!next()) {
        throw UnreadableException.noTick();
      }
      if (type != RecordingFormat.HEADER || text.size() + length > RecordingHeader.MAX_BYTES) {
        throw new MalformedException("the header is missing or too long");
      }
      text.write(payload, 0, length);
    } while (continues);
    return new String(text.toByteArray(), UTF_8);
  }

  private static DataInputStream streamAt(SeekableByteChannel file, long offset)
      throws IOException {
    return new DataInputStream(
        new BufferedInputStream(Channels.newInputStream(file.position(offset))));
  }
}
