package dev.netcode.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.bits.MalformedException;
import dev.netcode.catalog.Form;
import dev.netcode.field.MaxLength;
import dev.netcode.game.Game;
import dev.netcode.simulation.Identity;
import dev.netcode.simulation.Lineage;
import org.junit.jupiter.api.Test;

class TrackTableTest implements TrackTable.Listener {
  record Idle() {}

  record Poster(@MaxLength(400) String text) {}

  private final Form<?> form =
      Form.allOf(Game.builder("posters", Idle.class).entity(Poster.class).build().catalog()).get(0);
  private final TrackTable table = new TrackTable(this);
  private int live;

  @Test
  void wideEntitiesAreRefusedAtABoundOnMemoryUntilSomeAreForgotten() {
    assertThatThrownBy(
            () -> {
              while (live < 30_000) {
                introduce(live);
              }
            })
        .isInstanceOf(MalformedException.class);
    assertThat((long) live * 2 * form.width() * Long.BYTES).isBetween(127L << 20, 129L << 20);

    int handle = live;
    table.farewell(0, 1, true, 1);
    table.forgetBefore(2);
    introduce(handle);
    assertThat(live).isEqualTo(handle);
  }

  private void introduce(long handle) {
    Track<?> track = new Track<>(handle, Identity.ofRoot(handle + 1, new Lineage(0, 0, 0)), form);
    table.store(track, 0, new long[form.width()], false);
    table.add(track);
  }

  @Override
  public void began(Track<?> track) {
    live++;
  }

  @Override
  public void ended(Track<?> track) {
    live--;
  }
}
