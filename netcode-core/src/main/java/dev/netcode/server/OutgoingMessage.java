package dev.netcode.server;

import dev.netcode.catalog.RecordTypes;
import dev.netcode.field.EntityId;
import dev.netcode.messaging.MessageChannel;
import dev.netcode.protocol.MessageStamp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A reliable message, encoded once for all who get it. */
final class OutgoingMessage {
  final List<EntityId> named;
  private final byte[] encoded;
  private final long tick;
  private byte @Nullable [] atItsTick;
  private byte @Nullable [] atOnce;

  OutgoingMessage(EntityStore entities, Object message) {
    entities.guard.checkThread();
    RecordTypes types = entities.catalog.messages();
    encoded = types.encode(message, MessageChannel.MAX_MESSAGE_BYTES - MessageStamp.BYTES);
    named = types.idsIn(message);
    tick = entities.effectiveTick();
  }

  /** Returns its bytes for a client, which does not wait for the drawing before it is ready. */
  byte[] bytesFor(boolean ready) {
    if (ready) {
      atItsTick = atItsTick == null ? MessageStamp.stamped(encoded, tick) : atItsTick;
      return atItsTick;
    }
    atOnce = atOnce == null ? MessageStamp.stamped(encoded, MessageStamp.AT_ONCE) : atOnce;
    return atOnce;
  }
}
