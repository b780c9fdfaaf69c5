package dev.netcode.server;

import dev.netcode.bits.BitReader;
import dev.netcode.field.EntityId;
import dev.netcode.protocol.Hello;
import dev.netcode.transport.Admission;
import dev.netcode.transport.Connection;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a player of each new client that runs the same game and finds room.
 *
 * @param match the server's name on its host, or the empty string
 */
record ServerEntrance(PlayerRegistry<?> registry, Hello hello, String match, EntityStore entities)
    implements PendingConnections.Entrance {
  @Override
  public @Nullable String readHello(BitReader in, Consumer<Disconnect> refusal) {
    Disconnect mismatch = hello.compare(in);
    if (mismatch != null) {
      refusal.accept(mismatch);
    }
    return mismatch == null ? match : null;
  }

  @Override
  public @Nullable Receiver admit(
      Connection connection,
      long serial,
      String named,
      Admission.Accept verdict,
      Consumer<Disconnect> refusal) {
    // A host's admission has said who it is, unless the match's own says so too.
    String identity =
        verdict.identity().isEmpty() && connection instanceof HostedConnection hosted
            ? hosted.identity
            : verdict.identity();
    Disconnect whyNot =
        verdict.match().isEmpty() || verdict.match().equals(match)
            ? registry.refusal(identity, serial)
            : OTHER_MATCH;
    if (whyNot != null) {
      refusal.accept(whyNot);
      return null;
    }
    return registry.admit(connection, serial, identity);
  }

  @Override
  public void admissionFailed(Throwable thrown) {
    entities.faults.report("The admission", EntityId.NONE, entities.tick, thrown);
  }
}
