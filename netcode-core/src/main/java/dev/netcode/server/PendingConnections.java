package dev.netcode.server;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.field.EntityId;
import dev.netcode.protocol.Hello;
import dev.netcode.transport.Admission;
import dev.netcode.transport.Connection;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Receiver;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The connections that are not players yet. Each must show that it runs the same game, pass the
 * game's admission and find room, and is then handed to the {@link PlayerRegistry}.
 */
final class PendingConnections {
  static final int MAX_WAITING = 4096;
  // A client may connect, and then load a level before its first update.
  static final long HELLO_TIMEOUT_NANOS = 300_000_000_000L;
  static final Disconnect OTHER_MATCH =
      new Disconnect(Reason.REFUSED, "The credential is for another match.");

  private final PlayerRegistry<?> registry;
  private final Hello hello;
  private final @Nullable Admission admission;
  private final String match;
  private final EntityStore entities;
  private final ServerMeters meters;
  private final BitReader in = new BitReader();
  private final ArrayDeque<PendingConnection> waiting = new ArrayDeque<>();
  private long nowNanos;
  private long connections;
  private @Nullable Disconnect closing;

  PendingConnections(
      PlayerRegistry<?> registry,
      Hello hello,
      ServerSettings settings,
      EntityStore entities,
      ServerMeters meters) {
    this.registry = registry;
    this.hello = hello;
    admission = settings.admission;
    match = settings.match;
    this.entities = entities;
    this.meters = meters;
  }

  /**
   * Applies the admission verdicts that have come since the last update, and times out the rest.
   */
  void update(long newNowNanos) {
    nowNanos = newNowNanos;
    for (int left = waiting.size(); left > 0; left--) {
      PendingConnection pending = waiting.removeFirst();
      pending.review();
      if (pending.isWaiting()) {
        waiting.addLast(pending);
      }
    }
  }

  /** Admits nobody from now on. */
  void close(Disconnect why) {
    closing = why;
  }

  Receiver accept(Connection connection) {
    if (waiting.size() == MAX_WAITING) {
      waiting.removeFirst().refuse(Reason.FULL, "Too many clients are waiting to join.");
    }
    PendingConnection pending = new PendingConnection(connection);
    waiting.addLast(pending);
    return pending;
  }

  private final class PendingConnection implements Receiver {
    private final Connection connection;
    private final long serial = ++connections;
    private long deadlineNanos = nowNanos + HELLO_TIMEOUT_NANOS;
    private @Nullable AdmissionRequest verdict;
    private @Nullable Receiver admitted;
    private boolean ended;

    PendingConnection(Connection connection) {
      this.connection = connection;
    }

    boolean isWaiting() {
      return admitted == null && !ended;
    }

    @Override
    public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
      if (isWaiting() && verdict == null && closing == null) {
        readHello(bytes, offset, length);
      }
      if (admitted != null) {
        admitted.received(bytes, offset, length, arrivalNanos);
      }
    }

    @Override
    public void closed(Disconnect why) {
      ended = true;
      if (admitted != null) {
        admitted.closed(why);
      }
    }

    private void readHello(byte[] bytes, int offset, int length) {
      Disconnect refusal;
      try {
        if (!in.wrap(bytes, offset, length).readFlag()) {
          throw new MalformedException("a client must start with a hello");
        }
        refusal = hello.compare(in);
      } catch (MalformedException dropped) {
        meters.malformed++;
        return;
      }
      if (refusal != null) {
        refuse(refusal.reason(), refusal.detail());
      } else if (admission == null) {
        admit("");
      } else {
        ask(admission);
      }
    }

    // A full server still asks the admission, because the client may be a player who is rejoining.
    private void ask(Admission judge) {
      verdict = new AdmissionRequest(judge, connection.credential());
      deadlineNanos = nowNanos + AdmissionRequest.TIMEOUT_NANOS;
      review();
    }

    void review() {
      if (!isWaiting()) {
        return;
      }
      if (verdict != null && verdict.isAnswered()) {
        applyVerdict(verdict);
      } else if (nowNanos - deadlineNanos > 0) {
        refuse(
            Reason.TIMED_OUT,
            verdict == null
                ? "The client never began to update."
                : "The server's admission did not answer.");
      }
    }

    private void applyVerdict(AdmissionRequest answered) {
      Admission.Verdict given =
          answered.verdict(
              thrown ->
                  entities.faults.report("The admission", EntityId.NONE, entities.tick, thrown));
      if (given instanceof Admission.Accept accept) {
        if (accept.match().isEmpty() || accept.match().equals(match)) {
          admit(accept.identity());
        } else {
          refuse(OTHER_MATCH.reason(), OTHER_MATCH.detail());
        }
      } else {
        refuse(Reason.REFUSED, ((Admission.Refuse) given).reason());
      }
    }

    private void admit(String ownVerdict) {
      // A host's admission has said who it is, unless the match's own says so too.
      String identity =
          ownVerdict.isEmpty() && connection instanceof HostedConnection hosted
              ? hosted.identity
              : ownVerdict;
      Disconnect refusal = registry.refusal(identity, serial);
      if (refusal != null) {
        refuse(refusal.reason(), refusal.detail());
      } else {
        admitted = registry.admit(connection, serial, identity);
      }
    }

    void refuse(Reason reason, String detail) {
      if (isWaiting()) {
        ended = true;
        meters.refused++;
        connection.close(new Disconnect(reason, detail));
      }
    }
  }
}
