package dev.netcode.replication;

import dev.netcode.acks.DeliveryListener;
import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import java.util.function.LongPredicate;

/**
 * The events that one client has yet to acknowledge, in two streams.
 *
 * <p>Those of entities that the client predicts may confirm its predictions. They go first, and are
 * kept until the client says that it no longer waits for them. All others go nearest first, and are
 * dropped once they are too old to be worth playing.
 */
public final class EventOutbox implements DeliveryListener {
  /** The age at which an event is dropped rather than played. */
  public static final int MAX_AGE_SECONDS = 2;

  private final EventSendWindow predicted;
  private final EventSendWindow delayed;
  private final int maxAgeTicks;
  private long tick;
  private long awaitedFromTick;
  private long reportedDropped;

  /**
   * With interactions, a client may also have foreseen the events of entities that it draws
   * delayed.
   */
  EventOutbox(int tickRate, boolean hasInteractions, LongPredicate isInView) {
    predicted = new EventSendWindow(true, true, isInView);
    delayed = new EventSendWindow(false, hasInteractions, isInView);
    maxAgeTicks = MAX_AGE_SECONDS * tickRate;
  }

  void add(WorldEvent event, boolean fromPredictedEntity, float rank) {
    (fromPredictedEntity ? predicted : delayed).add(event, rank);
  }

  /** Moves on to the tick of a snapshot, whether or not that is sent. */
  void advance(long snapshotTick) {
    tick = snapshotTick;
    predicted.expire(Math.min(awaitedFromTick, tick - maxAgeTicks));
    delayed.expire(tick - maxAgeTicks);
  }

  /**
   * Starts the datagrams of a snapshot. On a lossy link each event should be repeated in the next
   * snapshot, because sending it again after its loss is known would miss its moment on screen.
   */
  public void beginSnapshot(boolean repeating) {
    predicted.beginSnapshot(repeating);
    delayed.beginSnapshot(repeating);
  }

  /** Returns about how many bytes wait to be sent, not counting repeats. */
  public int dueBytes() {
    return predicted.dueBytes() + delayed.dueBytes();
  }

  /** Returns a tick before which every event has been acknowledged or given up. */
  public long settledBeforeTick() {
    return Math.min(predicted.oldestTick(tick + 1), delayed.oldestTick(tick + 1));
  }

  public boolean hasMore() {
    return dueBytes() > 0 || predicted.hasRepeats() || delayed.hasRepeats();
  }

  /**
   * Writes the events section of a datagram, and says whether it holds an event.
   *
   * @param budgetBytes what it should take. The last event may go beyond that
   * @param roomBytes what it may take at most
   */
  public boolean write(BitWriter out, long sequence, int budgetBytes, int roomBytes) {
    int budgetEnd = out.byteCount() + budgetBytes;
    int roomEnd = out.byteCount() + roomBytes;
    // A repeat is only a precaution, so it never takes the room of an event that has yet to go.
    boolean repeating = dueBytes() < Math.min(budgetBytes, roomBytes);
    boolean wrote = predicted.write(out, sequence, tick, budgetEnd, roomEnd, repeating);
    return delayed.write(out, sequence, tick, budgetEnd, roomEnd, true) || wrote;
  }

  /** Reads what {@link EventInbox#writeReport} wrote. */
  public void readReport(BitReader in) {
    if (in.readFlag()) {
      long dropped = Math.min(in.readUnsigned(), predicted.added() + delayed.added());
      reportedDropped = Math.max(reportedDropped, dropped);
      awaitedFromTick = Math.max(awaitedFromTick, in.readUnsigned());
    }
  }

  /**
   * Returns how many events the client will never play. Only the client knows whether one that was
   * sent came in time, so those are counted when its report arrives.
   */
  public long dropped() {
    return Math.max(reportedDropped, predicted.neverSent() + delayed.neverSent());
  }

  @Override
  public void delivered(long sequence) {
    predicted.delivered(sequence);
    delayed.delivered(sequence);
  }

  @Override
  public void lost(long sequence) {
    predicted.lost(sequence);
    delayed.lost(sequence);
  }
}
