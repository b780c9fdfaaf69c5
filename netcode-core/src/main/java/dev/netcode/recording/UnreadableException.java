package dev.netcode.recording;

import java.io.IOException;

/**
 * Why a file cannot be replayed. The message continues a sentence that starts with the file's name.
 */
public final class UnreadableException extends IOException {
  UnreadableException(String predicate) {
    super(predicate);
  }

  static UnreadableException noTick() {
    return new UnreadableException("is cut short before its first whole tick.");
  }
}
