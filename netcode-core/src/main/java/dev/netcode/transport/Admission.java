package dev.netcode.transport;

import java.util.Objects;
import java.util.concurrent.CompletionStage;

/** Decides who may join. It is asked only about clients that run the same game. */
@FunctionalInterface
public interface Admission {
  /**
   * Judges a credential. This is called inside the server's update and must not block; the result
   * may complete later, on any thread. An exception refuses the client.
   *
   * @param credential what the client presented, or no bytes
   */
  CompletionStage<Verdict> admit(byte[] credential);

  /** The decision about one client. */
  sealed interface Verdict {}

  /**
   * Lets the client in.
   *
   * @param identity who it is. If that identity is already playing, the client takes its place.
   * @param match the only match of a host that it may join, or the empty string for the one that
   *     the client names
   */
  record Accept(String identity, String match) implements Verdict {
    /** Lets the client into whichever match it names. */
    public Accept(String identity) {
      this(identity, "");
    }

    /** Refuses null, and a name that no match can have. */
    public Accept {
      Objects.requireNonNull(identity, "The identity is null. Use the empty string for none.");
      match = match.isEmpty() ? match : MatchNames.normalize(match);
    }
  }

  /**
   * Keeps the client out.
   *
   * @param reason what the client is told
   */
  record Refuse(String reason) implements Verdict {
    /** Refuses null. */
    public Refuse {
      Objects.requireNonNull(reason, "The reason is null. Say why the client may not join.");
    }
  }
}
