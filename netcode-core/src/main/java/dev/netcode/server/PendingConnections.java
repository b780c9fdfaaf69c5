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
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The connections that are not players yet. Each must show that it runs the same game, pass the
 * game's admission and find room, and is then handed to the {@link PlayerRegistry}.
 */
final class PendingConnections {
  private static final int MAX_WAITING = 4096;
  // A client may connect, and then load a level before its first update.
  private static final long HELLO_TIMEOUT_NANOS = 300_000_000_000L;
  private static final long ADMISSION_TIMEOUT_NANOS = 10_000_000_000L;

  private final PlayerRegistry<?> registry;
  private final Hello hello;
  private final @Nullable Admission admission;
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
      @Nullable Admission admission,
      EntityStore entities,
      ServerMeters meters) {
    this.registry = registry;
    this.hello = hello;
    this.admission = admission;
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
    private @Nullable CompletableFuture<Admission.Verdict> verdict;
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
      CompletableFuture<Admission.Verdict> answer = new CompletableFuture<>();
      verdict = answer;
      deadlineNanos = nowNanos + ADMISSION_TIMEOUT_NANOS;
      try {
        var unused =
            judge
                .admit(connection.credential())
                .handle(
                    (given, thrown) ->
                        thrown == null
                            ? answer.complete(given)
                            : answer.completeExceptionally(thrown));
      } catch (Throwable thrown) {
        answer.completeExceptionally(thrown);
      }
      review();
    }

    void review() {
      if (!isWaiting()) {
        return;
      }
      if (verdict != null && verdict.isDone()) {
        applyVerdict(verdict);
      } else if (nowNanos - deadlineNanos > 0) {
        refuse(
            Reason.TIMED_OUT,
            verdict == null
                ? "The client never began to update."
                : "The server's admission did not answer.");
      }
    }

    private void applyVerdict(CompletableFuture<Admission.Verdict> answer) {
      Admission.Verdict given;
      try {
        given = Objects.requireNonNull(answer.join(), "The verdict is null.");
      } catch (RuntimeException thrown) {
        entities.faults.report(
            "The admission",
            EntityId.NONE,
            entities.tick,
            Objects.requireNonNullElse(thrown.getCause(), thrown));
        given = new Admission.Refuse("The server could not check the credential.");
      }
      if (given instanceof Admission.Accept accept) {
        admit(accept.identity());
      } else {
        refuse(Reason.REFUSED, ((Admission.Refuse) given).reason());
      }
    }

    private void admit(String identity) {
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
