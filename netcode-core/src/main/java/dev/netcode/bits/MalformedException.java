package dev.netcode.bits;

/** Bytes that no honest peer writes. It has no stack trace, since a peer can cause it at will. */
public final class MalformedException extends RuntimeException {
  public MalformedException(String message) {
    super(message, null, false, false);
  }
}
