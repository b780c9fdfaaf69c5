package dev.netcode.server;

import dev.netcode.transport.Admission;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One question to an {@link Admission}, whose answer may come later and on any thread. */
final class AdmissionRequest {
  static final long TIMEOUT_NANOS = 10_000_000_000L;

  private final CompletableFuture<Admission.Verdict> answer = new CompletableFuture<>();

  AdmissionRequest(Admission judge, byte[] credential) {
    try {
      var unused =
          judge
              .admit(credential)
              .handle(
                  (given, thrown) ->
                      thrown == null
                          ? answer.complete(given)
                          : answer.completeExceptionally(thrown));
    } catch (Throwable thrown) {
      answer.completeExceptionally(thrown);
    }
  }

  boolean isAnswered() {
    return answer.isDone();
  }

  /** Returns the answer. If the admission failed, it tells the consumer why and refuses. */
  Admission.Verdict verdict(Consumer<Throwable> onFailure) {
    try {
      return Objects.requireNonNull(answer.join(), "The verdict is null.");
    } catch (RuntimeException thrown) {
      onFailure.accept(Objects.requireNonNullElse(thrown.getCause(), thrown));
      return new Admission.Refuse("The server could not check the credential.");
    }
  }
}
