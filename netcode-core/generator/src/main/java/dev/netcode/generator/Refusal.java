package dev.netcode.generator;

/** A fault in what the generator was given. Its message names the fix, so no trace is printed. */
final class Refusal extends RuntimeException {
  Refusal(String causeAndFix) {
    super(causeAndFix);
  }
}
