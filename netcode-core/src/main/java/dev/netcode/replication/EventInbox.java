package dev.netcode.replication;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.RecordTypes;
import dev.netcode.field.EntityId;
import dev.netcode.game.Step;
import dev.netcode.report.Emitted;
import dev.netcode.simulation.Body;
import java.util.Arrays;

/** The client's end of events: it passes each on once, and knows up to when it has them all. */
public final class EventInbox {
  private static final int WINDOW = EventOutbox.MAX_PENDING;

  private final RecordTypes types;
  private final Listener listener;
  private final boolean[] received = new boolean[WINDOW];
  private final byte[] bytes = new byte[Step.MAX_EVENT_BYTES];
  // Every event below this number was received, or given up by the server.
  private long floor;
  private long completeThroughTick = Long.MIN_VALUE;

  public EventInbox(RecordTypes types, Listener listener) {
    this.types = types;
    this.listener = listener;
  }

  /** Returns a tick up to which every event has been passed on. */
  public long completeThroughTick() {
    return completeThroughTick;
  }

  public void read(BitReader in, long snapshotTick) {
    int pending = in.readUnsigned(WINDOW);
    boolean complete = true;
    if (pending > 0) {
      long first = Body.readId(in);
      raiseFloor(first);
      for (long number = first; in.readFlag(); number++) {
        number += in.readUnsigned(WINDOW);
        if (number >= first + pending) {
          throw new MalformedException("an event lies outside its window");
        }
        readEvent(in, number, snapshotTick);
      }
      for (long number = floor; number < first + pending; number++) {
        complete &= received[slot(number)];
      }
    }
    if (complete) {
      completeThroughTick = Math.max(completeThroughTick, snapshotTick);
    }
  }

  private void readEvent(BitReader in, long number, long snapshotTick) {
    boolean predicted = in.readFlag();
    long tick = snapshotTick - in.readUnsigned(Integer.MAX_VALUE);
    long entity = Body.readId(in);
    long origin = entity - in.readUnsigned();
    int length = in.readUnsigned(bytes.length);
    in.readBytes(bytes, 0, length);
    if (number >= floor && !received[slot(number)]) {
      received[slot(number)] = true;
      Object event = types.decode(bytes, 0, length);
      listener.received(new Emitted<>(event, new EntityId(entity), tick, false), origin, predicted);
    }
  }

  private void raiseFloor(long first) {
    if (first - floor >= WINDOW) {
      Arrays.fill(received, false);
      floor = first;
    }
    for (; floor < first; floor++) {
      received[slot(floor)] = false;
    }
  }

  private static int slot(long number) {
    return (int) number & (WINDOW - 1);
  }

  /** Takes the server's events. */
  public interface Listener {
    /** The flag says whether this client predicts the entity, rather than draws it delayed. */
    void received(Emitted<?> emitted, long origin, boolean fromPredictedEntity);
  }
}
