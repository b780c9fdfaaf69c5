package dev.netcode.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.WireLayout;
import dev.netcode.field.MaxLength;
import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.simulation.EntityIdentity;
import dev.netcode.simulation.SpawnOrigin;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReceivedEntityTableTest implements ReceivedEntityTable.Listener {
  record Idle() {}

  record Poster(@MaxLength(100) List<Vec2> outline) {}

  private final WireLayout<?> wireLayout =
      WireLayout.allOf(Game.builder("posters", Idle.class).entity(Poster.class).build().catalog())
          .get(0);
  private final ReceivedEntityTable table = new ReceivedEntityTable(this);
  private int live;

  @Test
  void wideEntitiesAreRefusedAtABoundOnMemoryUntilSomeAreForgotten() {
    assertThatThrownBy(
            () -> {
              while (live < 60_000) {
                introduce(live);
              }
            })
        .isInstanceOf(MalformedException.class);
    assertThat((long) live * 2 * wireLayout.width() * Long.BYTES).isBetween(127L << 20, 129L << 20);

    int handle = live;
    table.despawn(0, 1, true, 1);
    table.forgetBefore(2);
    introduce(handle);
    assertThat(live).isEqualTo(handle);
  }

  private void introduce(long handle) {
    ReceivedEntity<?> remote =
        new ReceivedEntity<>(
            handle, EntityIdentity.ofRoot(handle + 1, new SpawnOrigin(0, 0, 0)), wireLayout, null);
    table.store(remote, 0, new long[wireLayout.width()], false);
    table.add(remote);
  }

  @Override
  public void began(ReceivedEntity<?> remote) {
    live++;
  }

  @Override
  public void ended(ReceivedEntity<?> remote) {
    live--;
  }
}
