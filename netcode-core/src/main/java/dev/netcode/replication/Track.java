package dev.netcode.replication;

import dev.netcode.catalog.Form;
import dev.netcode.history.SampleRing;
import dev.netcode.simulation.Lineage;
import org.jspecify.annotations.Nullable;

/** What a client has received of one stay of one entity in its view. */
public final class Track<S> {
  final long handle;
  private final long id;
  private final Form<S> form;
  private final Lineage lineage;
  private final SampleRing samples;
  long goneTick = Long.MAX_VALUE;
  boolean removed;
  int lanesCharged;
  private long unpackedSnapshot = -1;
  private @Nullable S unpacked;
  private @Nullable Object unpackedInput;

  Track(long handle, long id, Form<S> form, Lineage lineage) {
    this.handle = handle;
    this.id = id;
    this.form = form;
    this.lineage = lineage;
    samples = new SampleRing(form.width());
  }

  public long id() {
    return id;
  }

  /** Returns a number that is higher for a later stay. */
  public long handle() {
    return handle;
  }

  public Form<S> form() {
    return form;
  }

  /** Returns where it came from. Only a predicted form is told. */
  public Lineage lineage() {
    return lineage;
  }

  /** Returns its rows, of which there is always at least one. */
  public SampleRing samples() {
    return samples;
  }

  /** Returns the first tick at which it is gone, or the largest long. */
  public long goneTick() {
    return goneTick;
  }

  /** Says whether it is gone from the world, rather than only from this client's view. */
  public boolean wasRemoved() {
    return removed;
  }

  public S newest() {
    return state(samples.size() - 1);
  }

  /** Returns the state of a sample. Asking again for the same one costs nothing. */
  public S state(int index) {
    if (unpacked == null || unpackedSnapshot != samples.snapshot(index)) {
      unpacked = form.layout().unpack(samples.rows(), samples.offset(index));
      unpackedInput = form.input(samples.rows(), samples.offset(index));
      unpackedSnapshot = samples.snapshot(index);
    }
    return unpacked;
  }

  /** Returns the input that came with the state last asked for. */
  public @Nullable Object relayedInput() {
    return unpackedInput;
  }
}
