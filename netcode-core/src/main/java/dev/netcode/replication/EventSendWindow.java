package dev.netcode.replication;

import dev.netcode.acks.DeliveryListener;
import dev.netcode.bits.BitWriter;
import dev.netcode.history.IdTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One numbered stream of events to one client. An event stays until it is acknowledged or given up,
 * and is sent again when the datagram that carried it is lost. {@link EventReceiveWindow} is the
 * other end.
 */
final class EventSendWindow implements DeliveryListener {
  /** The most numbers between the oldest unsettled event and the newest. */
  static final int CAPACITY = 1 << 16;

  // The two flags that end an empty stream, and at most three numbers that describe the window.
  private static final int HEADER_BYTES = 32;
  // What is usually written beside an event's own bytes. Only the budget uses this estimate.
  private static final int USUAL_FRAMING_BYTES = 4;

  private static final long NEVER = -1;
  private static final Comparator<Pending> BY_NUMBER =
      (one, other) -> Long.compare(one.number, other.number);

  private final boolean forPrediction;
  private final boolean mayConfirm;
  private final LongPredicate isInView;
  private final ArrayDeque<Pending> window = new ArrayDeque<>();
  // Settled events are left in here until they reach the head, or until they outnumber the rest.
  private final PriorityQueue<Pending> due = new PriorityQueue<>();
  private final IdTable<Batch> inFlight = new IdTable<>();
  private ArrayDeque<Pending> sentThisSnapshot = new ArrayDeque<>();
  private ArrayDeque<Pending> repeats = new ArrayDeque<>();
  private long nextNumber;
  private int dueBytes;
  private long neverSent;
  // The client counts what it missed, so it must hear where the window starts after each drop.
  private long givenUpBelow;
  private long heardFirstNumber;

  /**
   * Makes an empty stream.
   *
   * @param forPrediction whether each event carries its origin, by which a client matches it with
   *     its own
   * @param mayConfirm whether the stream says up to which tick it is complete
   */
  EventSendWindow(boolean forPrediction, boolean mayConfirm, LongPredicate isInView) {
    this.mayConfirm = mayConfirm;
    this.isInView = isInView;
    this.forPrediction = forPrediction;
  }

  /** Queues an event. Those of lower rank go first, and among equals the older. */
  void add(WorldEvent event, float rank) {
    if (window.size() == CAPACITY) {
      removeOldest();
    }
    Pending pending = new Pending(event, nextNumber++, rank);
    window.addLast(pending);
    enqueue(pending);
  }

  /** Gives up the events from before a tick. */
  void expire(long tick) {
    while (!window.isEmpty()
        && (window.getFirst().settled || window.getFirst().event.tick() < tick)) {
      removeOldest();
    }
    if (due.size() > 2 * window.size()) {
      due.removeIf(pending -> pending.settled);
    }
  }

  /** Starts a snapshot, in which those sent in the last may go once more if there is room. */
  void beginSnapshot(boolean repeating) {
    ArrayDeque<Pending> emptied = repeats;
    emptied.clear();
    repeats = sentThisSnapshot;
    sentThisSnapshot = emptied;
    if (!repeating) {
      repeats.clear();
    }
  }

  long added() {
    return nextNumber;
  }

  long oldestTick(long ifEmpty) {
    return window.isEmpty() ? ifEmpty : window.getFirst().event.tick();
  }

  long neverSent() {
    return neverSent;
  }

  /** Returns about how many bytes wait to be sent, not counting repeats. */
  int dueBytes() {
    return dueBytes;
  }

  boolean hasRepeats() {
    return !repeats.isEmpty();
  }

  /**
   * Writes the window's bounds and the events that come next.
   *
   * @param budgetEnd no further event is begun once the datagram has about this many bytes
   * @param roomEnd the datagram never grows beyond this many bytes, except by the bounds
   * @return whether it wrote an event
   */
  boolean write(
      BitWriter out, long sequence, long tick, int budgetEnd, int roomEnd, boolean repeating) {
    boolean idle = window.isEmpty() && heardFirstNumber >= givenUpBelow;
    out.writeFlag(!idle);
    if (idle) {
      return false;
    }
    long first = nextNumber - window.size();
    out.writeUnsigned(first);
    out.writeUnsigned(window.size());
    if (mayConfirm && !window.isEmpty()) {
      out.writeUnsigned(tick - window.getFirst().event.tick());
    }
    List<Pending> chosen =
        choose(tick, budgetEnd - out.byteCount(), roomEnd - out.byteCount(), repeating);
    chosen.sort(BY_NUMBER);
    long expected = first;
    for (Pending pending : chosen) {
      out.writeFlag(true);
      out.writeUnsigned(pending.number - expected);
      expected = pending.number + 1;
      writeEvent(out, pending.event, tick);
    }
    out.writeFlag(false);
    inFlight.put(sequence, new Batch(first, chosen));
    return !chosen.isEmpty();
  }

  @Override
  public void delivered(long sequence) {
    Batch batch = resolve(sequence);
    if (batch != null) {
      heardFirstNumber = Math.max(heardFirstNumber, batch.firstNumber());
      batch.events().forEach(this::settle);
    }
  }

  @Override
  public void lost(long sequence) {
    Batch batch = resolve(sequence);
    if (batch != null) {
      for (Pending pending : batch.events()) {
        if (--pending.copiesInFlight == 0 && !pending.settled) {
          enqueue(pending);
        }
      }
    }
  }

  private List<Pending> choose(long tick, int budgetBytes, int roomBytes, boolean repeating) {
    List<Pending> chosen = new ArrayList<>();
    int budgetLeft = budgetBytes;
    // The header of the stream that follows this one must fit as well.
    int bitsLeft = (roomBytes - HEADER_BYTES) * Byte.SIZE;
    while (budgetLeft > 0) {
      Queue<Pending> source = due.isEmpty() && repeating ? repeats : due;
      Pending pending = source.peek();
      if (pending == null) {
        break;
      }
      // One whose loss is already known has gone again as a due one, so it needs no repeat yet.
      if (!pending.settled
          && (source == due || (pending.copiesInFlight == 1 && pending.sentAtTick < tick))) {
        bitsLeft -= mostBits(pending, tick);
        if (bitsLeft < 0) {
          break;
        }
        budgetLeft -= usualBytes(pending);
        if (source == due) {
          dueBytes -= usualBytes(pending);
          sentThisSnapshot.addLast(pending);
        }
        pending.sentAtTick = tick;
        pending.copiesInFlight++;
        chosen.add(pending);
      }
      source.remove();
    }
    return chosen;
  }

  private void writeEvent(BitWriter out, WorldEvent event, long tick) {
    out.writeUnsigned(tick - event.tick());
    out.writeUnsigned(event.entity());
    out.writeFlag(isInView.test(event.entity()));
    if (forPrediction) {
      out.writeUnsigned(event.entity() - event.origin());
    }
    out.writeUnsigned(event.bytes().length);
    out.writeBytes(event.bytes(), 0, event.bytes().length);
  }

  private int mostBits(Pending pending, long tick) {
    WorldEvent event = pending.event;
    return 2
        + BitWriter.unsignedBits(window.size())
        + BitWriter.unsignedBits(tick - event.tick())
        + BitWriter.unsignedBits(event.entity())
        + (forPrediction ? BitWriter.unsignedBits(event.entity() - event.origin()) : 0)
        + BitWriter.unsignedBits(event.bytes().length)
        + event.bytes().length * Byte.SIZE;
  }

  private static int usualBytes(Pending pending) {
    return pending.event.bytes().length + USUAL_FRAMING_BYTES;
  }

  private void enqueue(Pending pending) {
    due.add(pending);
    dueBytes += usualBytes(pending);
  }

  private void settle(Pending pending) {
    if (!pending.settled && pending.copiesInFlight == 0) {
      dueBytes -= usualBytes(pending);
    }
    pending.settled = true;
  }

  private void removeOldest() {
    Pending oldest = window.removeFirst();
    if (!oldest.settled) {
      settle(oldest);
      givenUpBelow = oldest.number + 1;
      neverSent += oldest.sentAtTick == NEVER ? 1 : 0;
    }
  }

  private @Nullable Batch resolve(long sequence) {
    Batch batch = inFlight.get(sequence);
    if (batch != null) {
      inFlight.remove(sequence, batch);
    }
    return batch;
  }

  /** What one datagram said about this stream. */
  private record Batch(long firstNumber, List<Pending> events) {}

  /** An event that is unsettled is either in flight or due, and never both. */
  private static final class Pending implements Comparable<Pending> {
    final WorldEvent event;
    final long number;
    final float rank;
    int copiesInFlight;
    long sentAtTick = NEVER;
    boolean settled;

    Pending(WorldEvent event, long number, float rank) {
      this.event = event;
      this.number = number;
      this.rank = rank;
    }

    @Override
    public int compareTo(Pending other) {
      int byRank = Float.compare(rank, other.rank);
      return byRank != 0 ? byRank : Long.compare(number, other.number);
    }
  }
}
