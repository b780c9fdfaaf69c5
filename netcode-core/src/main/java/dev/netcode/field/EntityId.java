package dev.netcode.field;

/** Names an entity, alike on the server and on every client. Any record may hold one. */
public record EntityId(long value) {
  /** No entity. Use it in place of null. */
  public static final EntityId NONE = new EntityId(0);

  /** Returns whether this is {@link #NONE}. */
  public boolean isNone() {
    return value == 0;
  }
}
