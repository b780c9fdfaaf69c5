package dev.netcode.server;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.MalformedException;
import dev.netcode.protocol.Hello;
import dev.netcode.transport.Admission;
import dev.netcode.transport.Connection;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import dev.netcode.transport.Receiver;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Takes a host's new connections, and passes each to its match once its hello and the admission
 * have said which that is.
 */
final class HostEntrance {
  private static final long LOG_INTERVAL_NANOS = 10_000_000_000L;

  private final MatchDirectory matches;
  private final @Nullable Admission admission;
  private final String defaultMatch;
  private final ArrayDeque<Visitor> waiting = new ArrayDeque<>();
  private final BitReader in = new BitReader();
  private final AtomicLong refused = new AtomicLong();
  private final AtomicLong malformed = new AtomicLong();
  private long nowNanos;
  private long loggedNanos;

  HostEntrance(
      MatchDirectory matches, @Nullable Admission admission, String defaultMatch, long startNanos) {
    this.defaultMatch = defaultMatch;
    this.matches = matches;
    this.admission = admission;
    nowNanos = startNanos;
    loggedNanos = startNanos - LOG_INTERVAL_NANOS;
  }

  /** Any thread may call this. */
  Map<String, Long> drops() {
    return Map.of("refused-client", refused.get(), "malformed-payload", malformed.get());
  }

  /** Applies the verdicts that have come since the last update, and times out the rest. */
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

  Receiver accept(Connection connection) {
    if (waiting.size() == PendingConnections.MAX_WAITING) {
      waiting
          .removeFirst()
          .refuse(new Disconnect(Reason.FULL, "Too many clients are waiting to join."));
    }
    Visitor visitor = new Visitor(connection);
    waiting.addLast(visitor);
    return visitor;
  }

  private void logFailure(Throwable thrown) {
    if (nowNanos - loggedNanos >= LOG_INTERVAL_NANOS) {
      loggedNanos = nowNanos;
      ProblemReporter.LOG.error("The host's admission failed", thrown);
    }
  }

  private final class Visitor implements Receiver {
    private final Connection connection;
    private long deadlineNanos = nowNanos + PendingConnections.HELLO_TIMEOUT_NANOS;
    private String named = "";

    // The match needs the hello too, and would otherwise wait for the client to repeat it.
    private byte[] hello = {};
    private long helloNanos;
    private @Nullable AdmissionRequest request;
    private @Nullable Receiver routed;
    private boolean ended;

    Visitor(Connection connection) {
      this.connection = connection;
    }

    boolean isWaiting() {
      return routed == null && !ended;
    }

    @Override
    public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
      if (routed != null) {
        routed.received(bytes, offset, length, arrivalNanos);
      } else if (!ended && request == null && readHello(bytes, offset, length)) {
        hello = Arrays.copyOfRange(bytes, offset, offset + length);
        helloNanos = arrivalNanos;
        if (admission == null) {
          route(new Admission.Accept(""));
        } else {
          request = new AdmissionRequest(admission, connection.credential());
          deadlineNanos = nowNanos + AdmissionRequest.TIMEOUT_NANOS;
          review();
        }
      }
    }

    @Override
    public void closed(Disconnect why) {
      ended = true;
      if (routed != null) {
        routed.closed(why);
      }
    }

    private boolean readHello(byte[] bytes, int offset, int length) {
      try {
        if (!in.wrap(bytes, offset, length).readFlag()) {
          throw new MalformedException("a client must start with a hello");
        }
        String name = Hello.readMatch(in, this::refuse);
        named = name == null ? "" : name;
        return name != null;
      } catch (MalformedException dropped) {
        malformed.incrementAndGet();
        return false;
      }
    }

    void review() {
      if (isWaiting() && request != null && request.isAnswered()) {
        Admission.Verdict verdict = request.verdict(HostEntrance.this::logFailure);
        if (verdict instanceof Admission.Accept accept) {
          route(accept);
        } else {
          refuse(new Disconnect(Reason.REFUSED, ((Admission.Refuse) verdict).reason()));
        }
      } else if (nowNanos - deadlineNanos > 0) {
        refuse(
            new Disconnect(
                Reason.TIMED_OUT,
                request == null
                    ? "The client never began to update."
                    : "The server's admission did not answer."));
      }
    }

    private void route(Admission.Accept verdict) {
      boolean assigned = !verdict.match().isEmpty();
      String wanted = named.isEmpty() ? defaultMatch : named;
      String name = assigned ? verdict.match() : wanted;
      if (name.isEmpty()) {
        refuse(
            new Disconnect(
                Reason.REFUSED, "This host runs several matches, and the client named none."));
      } else if (!named.isEmpty() && !named.equals(name)) {
        refuse(PendingConnections.OTHER_MATCH);
      } else {
        MatchRunner match =
            matches.route(name, assigned ? null : connection.source(), this::refuse);
        if (match != null && match.transport.isUnresponsive(nowNanos)) {
          // What each newcomer sends would otherwise be queued for ever, even after it has left.
          refuse(new Disconnect(Reason.ERROR, "The match is not responding."));
        } else if (match != null) {
          routed = match.transport.add(connection, verdict.identity());
          routed.received(hello, 0, hello.length, helloNanos);
          hello = new byte[0];
        }
      }
    }

    void refuse(Disconnect why) {
      if (isWaiting()) {
        ended = true;
        refused.incrementAndGet();
        connection.close(why);
      }
    }
  }
}
