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

/** Takes a connection from its first datagram to a verdict: same game, room, then admission. */
final class PendingConnections {
  private static final int MAX_WAITING = 4096;
  // A client may connect, and then load a level before its first update.
  private static final long HELLO_TIMEOUT_NANOS = 300_000_000_000L;
  private static final long ADMISSION_TIMEOUT_NANOS = 10_000_000_000L;

  private final PlayerRegistry<?> roster;
  private final Hello hello;
  private final @Nullable Admission admission;
  private final EntityStore entities;
  private final ServerMeters meters;
  private final BitReader in = new BitReader();
  private final ArrayDeque<Visitor> waiting = new ArrayDeque<>();
  private long nowNanos;
  private long connections;
  private @Nullable Disconnect closing;

  PendingConnections(
      PlayerRegistry<?> roster,
      Hello hello,
      @Nullable Admission admission,
      EntityStore entities,
      ServerMeters meters) {
    this.roster = roster;
    this.hello = hello;
    this.admission = admission;
    this.entities = entities;
    this.meters = meters;
  }

  /** Acts on the verdicts that have come since the last update, and on those that never will. */
  void update(long newNowNanos) {
    nowNanos = newNowNanos;
    for (int left = waiting.size(); left > 0; left--) {
      Visitor visitor = waiting.removeFirst();
      visitor.review();
      if (visitor.isWaiting()) {
        waiting.addLast(visitor);
      }
    }
  }

  /** Seats nobody from now on. */
  void close(Disconnect why) {
    closing = why;
  }

  Receiver greet(Connection connection) {
    if (waiting.size() == MAX_WAITING) {
      waiting.removeFirst().refuse(Reason.FULL, "Too many clients are waiting to join.");
    }
    Visitor visitor = new Visitor(connection);
    waiting.addLast(visitor);
    return visitor;
  }

  private final class Visitor implements Receiver {
    private final Connection connection;
    private final long serial = ++connections;
    private long deadlineNanos = nowNanos + HELLO_TIMEOUT_NANOS;
    private @Nullable CompletableFuture<Admission.Verdict> verdict;
    private @Nullable Receiver seated;
    private boolean ended;

    Visitor(Connection connection) {
      this.connection = connection;
    }

    boolean isWaiting() {
      return seated == null && !ended;
    }

    @Override
    public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
      if (isWaiting() && verdict == null && closing == null) {
        readHello(bytes, offset, length);
      }
      if (seated != null) {
        seated.received(bytes, offset, length, arrivalNanos);
      }
    }

    @Override
    public void closed(Disconnect why) {
      ended = true;
      if (seated != null) {
        seated.closed(why);
      }
    }

    private void readHello(byte[] bytes, int offset, int length) {
      Disconnect obstacle;
      try {
        if (!in.wrap(bytes, offset, length).readFlag()) {
          throw new MalformedException("a client must start with a hello");
        }
        obstacle = hello.compare(in);
      } catch (MalformedException dropped) {
        meters.malformed++;
        return;
      }
      if (obstacle != null) {
        refuse(obstacle.reason(), obstacle.detail());
      } else if (admission == null) {
        viewpoint("");
      } else {
        ask(admission);
      }
    }

    // Even a full server asks, because the client may be taking back its own place.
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
        obey(verdict);
      } else if (nowNanos - deadlineNanos > 0) {
        refuse(
            Reason.TIMED_OUT,
            verdict == null
                ? "The client never began to update."
                : "The server's admission did not answer.");
      }
    }

    private void obey(CompletableFuture<Admission.Verdict> answer) {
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
        viewpoint(accept.identity());
      } else {
        refuse(Reason.REFUSED, ((Admission.Refuse) given).reason());
      }
    }

    private void viewpoint(String identity) {
      Disconnect obstacle = roster.obstacle(identity, serial);
      if (obstacle != null) {
        refuse(obstacle.reason(), obstacle.detail());
      } else {
        seated = roster.viewpoint(connection, serial, identity);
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
