package dev.netcode.server;

import java.util.Arrays;
import java.util.List;

/**
 * The order in which players are sent a snapshot. Those whose baselines are oldest come first, so
 * that the others can reuse the rows that were encoded for them.
 */
final class SendOrder {
  private long[] ranking = new long[0];

  void sort(List<Player> players) {
    if (ranking.length < players.size()) {
      ranking = new long[2 * players.size()];
    }
    for (int index = 0; index < players.size(); index++) {
      long staleness = players.get(index).session().viewer().baselineStaleness();
      ranking[index] = -staleness << Integer.SIZE | index;
    }
    Arrays.sort(ranking, 0, players.size());
  }

  /** Returns the index, in the list last sorted, of the player who has a turn. */
  int indexAt(int turn) {
    return (int) ranking[turn];
  }
}
