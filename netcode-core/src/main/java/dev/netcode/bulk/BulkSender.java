package dev.netcode.bulk;

import dev.netcode.bits.BitWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one client holds of one entity's bulk fields, and what it is sent of them. */
public final class BulkSender {
  /** The address of the controlled entity's fields. That of a replica is its handle plus one. */
  public static final long CONTROLLED = 0;

  // A row and its inline changes together, which leaves a datagram room for its headers.
  private static final int MAX_BITS_WITH_ROW = 960 * Byte.SIZE;

  // An inline change is repeated until it is acknowledged. A state that fits a datagram pays that
  // to arrive in one piece. A larger one cannot always do so, and streams sooner.
  private static final int MAX_INLINE_BITS_OF_LARGE_STATE = 300 * Byte.SIZE;

  // An estimate of the flags and ages that go with a change.
  private static final int FRAMING_BITS = 24;

  private final BulkChannel channel;
  private final BulkHistory history;
  private final long address;
  private final int layoutNumber;
  private final boolean predicted;
  private final List<Field> fields = new ArrayList<>();
  private boolean closed;

  // Whether the channel has it in its queue of senders that must stream.
  boolean queued;

  /**
   * Makes a sender whose client holds nothing yet.
   *
   * @param layoutNumber tells the client the layout if a streamed change overtakes the entity
   * @param predicted whether the client predicts the entity
   */
  public BulkSender(
      BulkChannel channel, BulkHistory history, long address, int layoutNumber, boolean predicted) {
    this.channel = channel;
    this.history = history;
    this.address = address;
    this.layoutNumber = layoutNumber;
    this.predicted = predicted;
    for (int index = 0; index < history.size(); index++) {
      if (history.isSent(index)) {
        fields.add(new Field(index));
      }
    }
  }

  public BulkHistory history() {
    return history;
  }

  /** Says whether the client has yet to acknowledge the newest version of any field. */
  public boolean owes() {
    for (int index = 0; index < fields.size(); index++) {
      if (fields.get(index).isOwed()) {
        return !closed;
      }
    }
    return false;
  }

  /** Says whether the client cannot start to predict the entity, for lack of a field. */
  boolean delaysPrediction() {
    return predicted && !closed && fields.stream().anyMatch(field -> field.held == null);
  }

  /** Says whether it sends the fields of the main controlled entity. */
  boolean isControlled() {
    return address == CONTROLLED;
  }

  /** Says whether a streamed change is still on its way. */
  public boolean isStreaming() {
    return fields.stream().anyMatch(field -> field.streaming);
  }

  /** Sends nothing more, because the entity has left the client's view. */
  public void close() {
    closed = true;
  }

  /** Chooses which changes go inline with a row, and returns about how many bits they take. */
  public int plan(int rowBits) {
    int limit = MAX_BITS_WITH_ROW - rowBits;
    limit = history.layout.fitsDatagram() ? limit : Math.min(limit, MAX_INLINE_BITS_OF_LARGE_STATE);
    int bits = 0;
    for (Field field : fields) {
      field.inline = false;
      if (field.isOwed()) {
        bits += FRAMING_BITS;
        int changeBits = field.streaming ? Integer.MAX_VALUE : field.change().bitCount();
        field.inline = changeBits <= limit - bits;
        bits += field.inline ? changeBits : 0;
      }
    }
    return bits;
  }

  /** Says whether the plan leaves the client without a first value of some field. */
  public boolean plansToLeaveIncomplete() {
    return fields.stream().anyMatch(field -> field.held == null && !field.inline);
  }

  /** Writes what was planned. Call {@link #sent} if the bits go into the datagram. */
  public void write(BitWriter out, long snapshot) {
    for (Field field : fields) {
      out.writeFlag(field.isOwed());
      if (field.isOwed()) {
        out.writeUnsigned(snapshot - field.newest().snapshot);
        out.writeFlag(field.inline);
        if (field.inline) {
          field.writeChange(out);
        }
      }
    }
  }

  /** Notes that what was written is in the present datagram. */
  public void sent(long snapshot) {
    for (Field field : fields) {
      if (field.inline) {
        BulkVersion version = field.newest();
        field.inlinedAt = snapshot;
        channel.onDelivery(() -> field.acknowledge(version));
      } else if (field.isOwed()) {
        channel.enqueue(this);
      }
    }
  }

  /** Streams each change that is owed and did not go inline in this snapshot. */
  void stream(long snapshot) {
    for (Field field : fields) {
      if (field.isOwed() && !field.streaming && field.inlinedAt != snapshot) {
        BulkVersion version = field.newest();
        BitWriter out = new BitWriter();
        // This flag tells it from the codebooks, which share the stream.
        out.writeFlag(true);
        out.writeUnsigned(address);
        out.writeUnsigned(layoutNumber);
        out.writeUnsigned(field.index);
        out.writeUnsigned(version.snapshot);
        field.writeChange(out);
        field.streaming = true;
        channel.stream(
            out.toByteArray(),
            () -> {
              field.streaming = false;
              field.acknowledge(version);
            });
      }
    }
  }

  private final class Field {
    final int index;
    @Nullable BulkVersion held;
    boolean inline;
    boolean streaming;
    long inlinedAt = -1;

    Field(int index) {
      this.index = index;
    }

    BulkVersion newest() {
      return Objects.requireNonNull(history.newest(index));
    }

    boolean isOwed() {
      return held != newest();
    }

    /** Returns the version to build on, or null if the client may have forgotten it. */
    @Nullable BulkVersion base() {
      return held != null && newest().serial - held.serial <= BulkHistory.MAX_BASE_DEPTH
          ? held
          : null;
    }

    BitWriter change() {
      return newest().changeFrom(base(), history.codec(index));
    }

    void writeChange(BitWriter out) {
      BulkVersion base = base();
      BitWriter change = change();
      out.writeUnsigned(base == null ? 0 : newest().snapshot - base.snapshot);
      out.writeBits(change.bytes(), 0, change.bitCount());
    }

    void acknowledge(BulkVersion version) {
      held = held == null || version.serial > held.serial ? version : held;
    }
  }
}
