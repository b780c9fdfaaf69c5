package dev.netcode.simulation;

import dev.netcode.game.Member;
import dev.netcode.history.IdTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the entities of one kind as one world motor last knew them, and lists what differs.
 * Comparing states finds every cause of a change, and passes over a rewind to an equal state.
 */
final class ChangeTracker<S> {
  private final IdTable<Known<S>> knownById = new IdTable<>();
  // What the last comparison of all members was given, and those of them that are simulated. The
  // list is null if the next poll must compare all again.
  private @Nullable List<WorldMember<S>> compared;
  private long comparedRevision;
  private final List<Known<S>> simulated = new ArrayList<>();

  /**
   * Returns the members that have gone, and then those that are new or differ, and takes all as
   * known.
   *
   * @param present the members of the kind, in id order
   * @param readOnlyRevision see {@link SimulatedWorld#readOnlyRevision}
   * @param absent makes a removed member for a body that is no longer there under its old id
   */
  @SuppressWarnings("ReferenceEquality") // A new list is made whenever a member comes or goes.
  List<Member<S>> poll(
      List<WorldMember<S>> present, long readOnlyRevision, Function<Body<S>, Member<S>> absent) {
    if (present == compared && readOnlyRevision == comparedRevision) {
      List<Member<S>> changed = pollSimulated();
      assert knownById.list().stream().noneMatch(Known::differs);
      return changed;
    }
    compared = present;
    comparedRevision = readOnlyRevision;
    simulated.clear();
    List<Known<S>> known = knownById.list();
    List<Member<S>> removed = new ArrayList<>(0);
    List<Member<S>> changed = new ArrayList<>(0);
    int next = 0;
    for (int rank = 0; rank <= present.size(); rank++) {
      long id = rank < present.size() ? present.get(rank).id().value() : Long.MAX_VALUE;
      for (; next < known.size() && known.get(next).id() < id; next++) {
        Known<S> gone = known.get(next);
        knownById.remove(gone.id(), gone);
        removed.add(absent.apply(new Body<>(gone.identity, gone.member.body.kind(), gone.state)));
      }
      if (rank == present.size()) {
        break;
      }
      WorldMember<S> member = present.get(rank);
      Known<S> last = next < known.size() && known.get(next).id() == id ? known.get(next++) : null;
      S state = member.state();
      if (last == null || last.member != member || last.doubted || last.differs()) {
        changed.add(member);
      }
      if (last == null) {
        last = new Known<>(member);
        knownById.put(id, last);
      } else {
        last.member = member;
        last.state = state;
        last.doubted = false;
      }
      if (member.isPredicted()) {
        simulated.add(last);
      }
    }
    removed.addAll(changed);
    return Collections.unmodifiableList(removed);
  }

  private List<Member<S>> pollSimulated() {
    List<Member<S>> changed = new ArrayList<>(0);
    for (int rank = 0; rank < simulated.size(); rank++) {
      Known<S> known = simulated.get(rank);
      if (known.differs()) {
        changed.add(known.member);
      }
      known.state = known.member.state();
    }
    return Collections.unmodifiableList(changed);
  }

  /** Notes a state that the motor itself has set. */
  void written(WorldMember<S> member) {
    Known<S> known = knownById.get(member.id().value());
    if (known != null) {
      known.state = member.state();
    }
  }

  /** Has the next poll list an entity, because the motor's idea of it is wrong. */
  void doubt(long id) {
    compared = null;
    Known<S> known = knownById.get(id);
    if (known != null) {
      known.doubted = true;
    }
  }

  void doubtAll() {
    compared = null;
    knownById.list().forEach(known -> known.doubted = true);
  }

  private static final class Known<S> {
    final EntityIdentity identity;
    WorldMember<S> member;
    S state;
    boolean doubted;

    Known(WorldMember<S> member) {
      this.member = member;
      identity = member.body.identity();
      state = member.state();
    }

    boolean differs() {
      S now = member.state();
      return now != state && !now.equals(state);
    }

    long id() {
      return identity.id();
    }
  }
}
