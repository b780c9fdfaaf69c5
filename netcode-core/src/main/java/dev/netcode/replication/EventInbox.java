package dev.netcode.replication;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Catalog;
import dev.netcode.field.EntityId;
import dev.netcode.game.Step;
import dev.netcode.report.Emitted;
import dev.netcode.simulation.Body;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Receives events on a client. It passes each on once, knows up to which tick every possible
 * confirmation has arrived, and reports to the server how many events were dropped.
 */
public final class EventInbox {
  // A new report is repeated in this many datagrams. After that it goes once in this many, in case
  // all of those were lost.
  private static final int REPORT_DATAGRAMS = 32;

  private final Catalog<?> catalog;
  private final boolean hasInteractions;
  private final Consumer<Arrival> listener;
  private final LongSupplier oldestAwaitedTick;
  private final EventReceiveWindow predicted = new EventReceiveWindow();
  private final EventReceiveWindow delayed = new EventReceiveWindow();
  private final byte[] bytes = new byte[Step.MAX_EVENT_BYTES];
  private long completeThroughTick = Long.MIN_VALUE;
  private long newestTick;
  private long discarded;
  private long reportedDropped;
  private int reportsLeft;
  private int datagramsSinceReport;

  /** The supplier gives the earliest tick whose events could still confirm a prediction. */
  public EventInbox(
      Catalog<?> catalog, Consumer<Arrival> listener, LongSupplier oldestAwaitedTick) {
    this.oldestAwaitedTick = oldestAwaitedTick;
    this.catalog = catalog;
    hasInteractions = catalog.hasInteractions();
    this.listener = listener;
  }

  /** Returns a tick up to which every event that could confirm a prediction has been passed on. */
  public long completeThroughTick() {
    return completeThroughTick;
  }

  /** Counts an event that was passed on, but will not be played. */
  public void discard() {
    discarded++;
  }

  /** Returns how many events that were meant for this client it will never play. */
  public long dropped() {
    return predicted.missed() + delayed.missed() + discarded;
  }

  /** Reads what {@link EventOutbox#write} wrote. */
  public void read(BitReader in, long snapshotTick, long arrivalNanos) {
    newestTick = Math.max(newestTick, snapshotTick);
    long completeTick = read(predicted, in, snapshotTick, arrivalNanos);

    if (snapshotTick - completeTick > (long) EventOutbox.MAX_AGE_SECONDS * catalog.tickRate()) {
      // The server is keeping old events in case this client waits for them.
      reportsLeft = REPORT_DATAGRAMS;
    }
    long delayedTick = read(delayed, in, snapshotTick, arrivalNanos);
    completeThroughTick =
        Math.max(
            completeThroughTick,
            hasInteractions ? Math.min(completeTick, delayedTick) : completeTick);
  }

  /** Writes how many events were dropped, and from which tick on confirmations are awaited. */
  public void writeReport(BitWriter out) {
    if (reportedDropped != dropped()) {
      reportedDropped = dropped();
      reportsLeft = REPORT_DATAGRAMS;
    }
    boolean due =
        reportsLeft > 0 || (reportedDropped > 0 && ++datagramsSinceReport >= REPORT_DATAGRAMS);
    out.writeFlag(due);
    if (due) {
      reportsLeft = Math.max(0, reportsLeft - 1);
      datagramsSinceReport = 0;
      out.writeUnsigned(reportedDropped);
      out.writeUnsigned(Math.max(0, Math.min(newestTick, oldestAwaitedTick.getAsLong())));
    }
  }

  /**
   * Reads one stream. If it can confirm predictions, this returns the tick up to which that is
   * complete.
   */
  private long read(EventReceiveWindow window, BitReader in, long snapshotTick, long arrivalNanos) {
    if (!in.readFlag()) {
      return snapshotTick;
    }
    long first = Body.readId(in);
    long end = first + in.readUnsigned(EventSendWindow.CAPACITY);
    boolean isPredicted = window == predicted;
    long firstTick =
        snapshotTick
            - ((isPredicted || hasInteractions) && end > first
                ? in.readUnsigned(Integer.MAX_VALUE)
                : 0);
    window.startAt(first);
    for (long number = first; in.readFlag(); number++) {
      number += in.readUnsigned(EventSendWindow.CAPACITY);
      if (number >= end) {
        throw new MalformedException("an event lies outside its window");
      }
      int ageTicks = in.readUnsigned(Integer.MAX_VALUE);
      long entity = Body.readId(in);
      boolean inView = in.readFlag();
      long origin = isPredicted ? entity - in.readUnsigned() : entity;
      int length = in.readUnsigned(bytes.length);
      in.readBytes(bytes, 0, length);
      if (window.arrive(number)) {
        Object event = catalog.events().decode(bytes, 0, length);
        listener.accept(
            new Arrival(
                new Emitted<>(event, new EntityId(entity), snapshotTick - ageTicks, false),
                origin,
                isPredicted,
                inView,
                number,
                arrivalNanos - (long) catalog.toNanos(ageTicks)));
      }
    }
    return window.hasAllBelow(end) ? snapshotTick : firstTick - 1;
  }

  /**
   * An event of the server's.
   *
   * @param fromPredictedEntity whether this client predicts the entity, or draws it delayed
   * @param inView whether the client has the entity or is about to get it
   * @param number its place in the order of emission, among those with the same flag
   * @param dueNanos when it would have arrived had it been sent at once
   */
  public record Arrival(
      Emitted<?> emitted,
      long origin,
      boolean fromPredictedEntity,
      boolean inView,
      long number,
      long dueNanos) {}
}
