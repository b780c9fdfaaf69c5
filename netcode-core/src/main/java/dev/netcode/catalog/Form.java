package dev.netcode.catalog;

import dev.netcode.schema.Lane;
import dev.netcode.schema.Layout;
import dev.netcode.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kind of entity as one audience receives it: a row of the state's lanes, then those of the
 * relayed input if the audience predicts with it, then the count of teleports.
 */
public final class Form<S> {
  /** Teleports are counted modulo 256, so that many in one gap between snapshots still show. */
  public static final int TELEPORT_BITS = 8;

  private static final Lane TELEPORTS = new Lane("(teleports)", TELEPORT_BITS, Lane.Shape.SYMBOL);

  private final Kind<S> kind;
  private final boolean owned;
  private final Layout<S> layout;
  private final @Nullable Schema<?> relayed;
  private final int[] pressLanes;
  private final List<Lane> lanes = new ArrayList<>();

  private Form(Kind<S> kind, boolean owned, Schema<?> input) {
    this.kind = kind;
    this.owned = owned;
    Schema<S> schema = kind.schema();
    layout = owned ? schema.exact() : isPredicted() ? schema.shared() : schema.rounded();
    relayed = isPredicted() && kind.drive() == Drive.INPUT ? input : null;
    pressLanes = input.pressLanes();
    lanes.addAll(layout.lanes());
    if (relayed != null) {
      for (Lane lane : input.rounded().lanes()) {
        lanes.add(lane.at("(input)." + lane.path()));
      }
    }
    lanes.add(TELEPORTS);
  }

  /** Returns both forms of every kind, each at its {@link #index()}. */
  public static List<Form<?>> allOf(Catalog<?> catalog) {
    List<Form<?>> forms = new ArrayList<>();
    for (Kind<?> kind : catalog.kinds()) {
      forms.add(new Form<>(kind, false, catalog.input()));
      forms.add(new Form<>(kind, true, catalog.input()));
    }
    return List.copyOf(forms);
  }

  public static int index(Kind<?> kind, boolean owned) {
    return 2 * kind.index() + (owned ? 1 : 0);
  }

  public int index() {
    return index(kind, owned);
  }

  public Kind<S> kind() {
    return kind;
  }

  public boolean isOwned() {
    return owned;
  }

  public boolean isPredicted() {
    return owned || kind.predictedEverywhere();
  }

  public Layout<S> layout() {
    return layout;
  }

  public List<Lane> lanes() {
    return lanes;
  }

  public int width() {
    return lanes.size();
  }

  /** Fills a row. Presses are left out of the input, because a client would repeat them. */
  public void pack(Object state, @Nullable Object input, int teleports, long[] row) {
    layout.pack(kind.schema().type().cast(state), row, 0);
    if (relayed != null) {
      packInput(relayed, input, row);
    }
    row[width() - 1] = TELEPORTS.wrap(teleports);
  }

  public @Nullable Object input(long[] rows, int offset) {
    return relayed == null ? null : relayed.rounded().unpack(rows, offset + layout.size());
  }

  public int teleports(long[] rows, int offset) {
    return (int) rows[offset + width() - 1] & ((1 << TELEPORT_BITS) - 1);
  }

  private <I> void packInput(Schema<I> schema, @Nullable Object input, long[] row) {
    schema
        .rounded()
        .pack(input == null ? schema.blank() : schema.type().cast(input), row, layout.size());
    for (int lane : pressLanes) {
      row[layout.size() + lane] = 0;
    }
  }
}
