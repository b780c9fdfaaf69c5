package dev.netcode.replication;

import dev.netcode.catalog.Form;
import dev.netcode.history.SampleRing;
import dev.netcode.simulation.Identity;
import org.jspecify.annotations.Nullable;

/** What a client has received of one stay of one entity in its view. */
public final class Track<S> {
  final long handle;
  private final Identity identity;
  private final Form<S> form;

  private final SampleRing samples;
  long goneTick = Long.MAX_VALUE;
  boolean removed;
  int lanesCharged;
  private long unpackedSnapshot = -1;
  private @Nullable S unpacked;
  private @Nullable Object unpackedInput;

  Track(long handle, Identity identity, Form<S> form) {
    this.handle = handle;
    this.identity = identity;
    this.form = form;

    samples = new SampleRing(form.width());
  }

  public long id() {
    return identity.id();
  }

  /** Returns a number that is higher for a later stay. */
  public long handle() {
    return handle;
  }

  public Form<S> form() {
    return form;
  }

  /** Returns who it is. Only a predicted form is told more than the id. */
  public Identity identity() {
    return identity;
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
