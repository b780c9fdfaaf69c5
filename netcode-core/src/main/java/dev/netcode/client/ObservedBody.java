package dev.netcode.client;

import dev.netcode.replication.Track;
import dev.netcode.simulation.Body;

/** An entity that is not predicted, as motors read it: standing at its newest snapshot. */
final class ObservedBody<S> extends Body<S> {
  final Track<S> track;

  ObservedBody(Track<S> track) {
    super(track.id(), track.form().kind(), track.lineage(), track.newest());
    this.track = track;
  }

  @Override
  public S state() {
    return track.newest();
  }
}
