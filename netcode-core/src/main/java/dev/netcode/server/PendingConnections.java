package dev.netcode.server;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.transport.Admission;
import dev.netcode.transport.Connection;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Receiver;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The new connections of a server or a host. Each must send a hello and pass the admission, and is
 * then handed to an {@link Entrance}.
 */
final class PendingConnections {
  private static final int MAX_WAITING = 4096;

  // A client may connect, and then load a level before its first update.
  private static final long HELLO_TIMEOUT_NANOS = 300_000_000_000L;
  private static final long ADMISSION_TIMEOUT_NANOS = 10_000_000_000L;

  private final Entrance entrance;
  private final @Nullable Admission admission;
  private final BitReader in = new BitReader();
  private final ArrayDeque<PendingConnection> waiting = new ArrayDeque<>();
  private long nowNanos;
  private long connections;
  private boolean closing;

  // Only the updating thread writes these.
  private volatile long malformed;
  private volatile long refused;

  /**
   * What a server and a host do differently. A method that refuses tells the consumer why, and
   * returns null.
   */
  interface Entrance {
    Disconnect OTHER_MATCH = new Disconnect(Reason.REFUSED, "The credential is for another match.");

    /** Reads a hello, and returns the match that it names, or the empty string. */
    @Nullable String readHello(BitReader in, Consumer<Disconnect> refusal);

    /**
     * Takes a client in, and returns what gets its datagrams. A later connection has a higher
     * serial.
     */
    @Nullable Receiver admit(
        Connection connection,
        long serial,
        String named,
        Admission.Accept verdict,
        Consumer<Disconnect> refusal);

    void admissionFailed(Throwable thrown);
  }

  PendingConnections(Entrance entrance, @Nullable Admission admission) {
    this.entrance = entrance;
    this.admission = admission;
  }

  /** Returns how many datagrams were no hello. Any thread may call this. */
  long malformed() {
    return malformed;
  }

  /** Returns how many clients were refused. Any thread may call this. */
  long refused() {
    return refused;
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
  void close() {
    closing = true;
  }

  Receiver accept(Connection connection) {
    if (waiting.size() == MAX_WAITING) {
      waiting
          .removeFirst()
          .refuse(new Disconnect(Reason.FULL, "Too many clients are waiting to join."));
    }
    PendingConnection pending = new PendingConnection(connection);
    waiting.addLast(pending);
    return pending;
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Each count has one writer.
  private final class PendingConnection implements Receiver {
    private final Connection connection;
    private final long serial = ++connections;
    private long deadlineNanos = nowNanos + HELLO_TIMEOUT_NANOS;
    private @Nullable String named;

    // Whoever admits the client needs the hello too, and would otherwise wait for it to be
    // repeated.
    private byte[] hello = {};
    private long helloNanos;
    private final CompletableFuture<Admission.Verdict> verdict = new CompletableFuture<>();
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
      if (admitted != null) {
        admitted.received(bytes, offset, length, arrivalNanos);
      } else if (!ended && named == null && !closing && readHello(bytes, offset, length)) {
        hello = Arrays.copyOfRange(bytes, offset, offset + length);
        helloNanos = arrivalNanos;
        deadlineNanos = nowNanos + ADMISSION_TIMEOUT_NANOS;
        ask();
        review();
      }
    }

    @Override
    public void closed(Disconnect why) {
      ended = true;
      if (admitted != null) {
        admitted.closed(why);
      }
    }

    private boolean readHello(byte[] bytes, int offset, int length) {
      try {
        if (!in.wrap(bytes, offset, length).readFlag()) {
          throw new MalformedException("a client must start with a hello");
        }
        named = entrance.readHello(in, this::refuse);
      } catch (MalformedException dropped) {
        malformed++;
      }
      return named != null;
    }

    // A full server still asks the admission, because the client may be a player who is rejoining.
    private void ask() {
      if (admission == null) {
        verdict.complete(new Admission.Accept(""));
        return;
      }
      try {
        var unused =
            admission
                .admit(connection.credential())
                .handle(
                    (given, thrown) ->
                        thrown == null
                            ? verdict.complete(given)
                            : verdict.completeExceptionally(thrown));
      } catch (Throwable thrown) {
        verdict.completeExceptionally(thrown);
      }
    }

    void review() {
      if (isWaiting() && named != null && verdict.isDone()) {
        apply(answer(), named);
      } else if (nowNanos - deadlineNanos > 0) {
        refuse(
            new Disconnect(
                Reason.TIMED_OUT,
                named == null
                    ? "The client never began to update."
                    : "The server's admission did not answer."));
      }
    }

    private Admission.Verdict answer() {
      try {
        return Objects.requireNonNull(verdict.join(), "The verdict is null.");
      } catch (RuntimeException thrown) {
        entrance.admissionFailed(Objects.requireNonNullElse(thrown.getCause(), thrown));
        return new Admission.Refuse("The server could not check the credential.");
      }
    }

    private void apply(Admission.Verdict given, String match) {
      if (given instanceof Admission.Accept accept) {
        admitted = entrance.admit(connection, serial, match, accept, this::refuse);
        if (admitted != null) {
          admitted.received(hello, 0, hello.length, helloNanos);
        }
        hello = new byte[0];
      } else {
        refuse(new Disconnect(Reason.REFUSED, ((Admission.Refuse) given).reason()));
      }
    }

    void refuse(Disconnect why) {
      if (isWaiting()) {
        ended = true;
        refused++;
        connection.close(why);
      }
    }
  }
}
