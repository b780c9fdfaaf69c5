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
   */
  record Accept(String identity) implements Verdict {
    /** Refuses null. */
    public Accept {
      Objects.requireNonNull(identity, "The identity is null. Use the empty string for none.");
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
