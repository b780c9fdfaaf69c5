package dev.netcode.schema;

/** Builds schemas as a desktop game does. */
public final class Reflected {
  private Reflected() {}

  public static <R> Schema<R> schema(Class<R> type, RecordRole role) {
    return Schema.of(new RecordReflection(), type, role);
  }
}
