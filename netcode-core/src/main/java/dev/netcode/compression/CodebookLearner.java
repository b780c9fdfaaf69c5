package dev.netcode.compression;

import dev.netcode.schema.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Learns codebooks from the rows that a server encodes. It offers one when a client has lost about
 * as many bits for want of it as it takes to send, so codebooks come often at first and then only
 * when the game changes. Deterministic, and not thread-safe.
 */
public final class CodebookLearner {
  private static final int MODEL_BITS = 120;
  private static final int FRAMING_BITS = 100;

  /** How many times longer a saving is expected to last than it took to gather. */
  private static final double OUTLOOK = 2;

  /** Savings fade by this much at each call, so that slight ones never add up to a codebook. */
  private static final double RETENTION = 0.99;

  private final RowForecast row;
  private final QuietLaneCounter tally;
  private final TrainingSampler sampler = new TrainingSampler();
  private final @Nullable ModelFit[] fitsBySlot;
  private final List<ModelFit> fits = new ArrayList<>();
  private final DeltaDistribution cells = new DeltaDistribution();
  private final double[] features = new double[LaneModel.WEIGHTS];
  private final double[] scratch = new double[LaneModel.WEIGHTS * LaneModel.WEIGHTS];
  private Codebook book;
  private double rowsSincePublished;

  public CodebookLearner(List<Lane> lanes) {
    row = new RowForecast(lanes);
    tally = new QuietLaneCounter(lanes.size());
    fitsBySlot = new ModelFit[Codebook.slots(lanes.size())];
    book = Codebook.initial(lanes);
  }

  /** Takes the arguments of every {@link RowCoder#encode}, and learns from a sample of them. */
  public void observe(long[] rows, int value, int[] baselines, int ages) {
    if (sampler.skips()) {
      return;
    }
    int weight = sampler.stride();
    if (row.start(rows, baselines, ages) && row.equalsNewest(rows, value)) {
      sampler.took(0, row.lanes.length);
      return;
    }
    row.look(book, rows, baselines);
    row.compare(rows, value);
    if (row.horizon.count > 1) {
      tally.count(row, rows, value);
      rowsSincePublished += weight;
    }
    int surprise = 0;
    for (int rank = 0; rank < row.activeCount; rank++) {
      surprise = learn(rank, surprise, weight);
    }
    sampler.took(row.activeCount, row.lanes.length);
  }

  /**
   * Returns a codebook that pays for being sent, or null. Call it about twice a second.
   *
   * @param current the newest codebook in use
   * @param receiversPerEncoding the share of the observed encodings that an average client gets
   */
  public @Nullable Codebook improve(Codebook current, double receiversPerEncoding) {
    book = current;
    sampler.endPeriod(receiversPerEncoding);
    double worth = OUTLOOK * receiversPerEncoding;
    rowsSincePublished *= RETENTION;
    double savedBits = tally.savedBitsPerRow(book) * rowsSincePublished;
    int models = book.learned.size();
    for (int index = 0; index < fits.size(); index++) {
      ModelFit fit = fits.get(index);
      fit.savedBits *= RETENTION;
      if (pays(fit, worth)) {
        savedBits += fit.savedBits;
        models += book.hasLearned(fit.slot) ? 0 : 1;
      }
    }
    int bits = FRAMING_BITS + row.lanes.length + models * MODEL_BITS;
    return savedBits * worth > bits ? publish(worth) : null;
  }

  private boolean pays(ModelFit fit, double worth) {
    return fit.savedBits * worth > (book.hasLearned(fit.slot) ? 0 : MODEL_BITS);
  }

  private Codebook publish(double worth) {
    SortedMap<Integer, int[]> learned = new TreeMap<>(book.learned);
    for (ModelFit fit : fits) {
      boolean fitsIn = book.hasLearned(fit.slot) || learned.size() < Codebook.MAX_LEARNED_MODELS;
      if (fitsIn && pays(fit, worth)) {
        learned.put(fit.slot, fit.offer.clone());
        fit.savedBits = 0;
      }
      fit.savedBits = Math.max(0, fit.savedBits);
    }
    rowsSincePublished = 0;
    sampler.hurry();
    boolean[] quiet = tally.quiet(book);
    book = book.with(quiet, tally.adopt(quiet), learned);
    return book;
  }

  /** Learns from one active lane, and returns the row's surprise after it. */
  private int learn(int rank, int surprise, int weight) {
    LaneForecast lane = row.active(rank);
    ModelFit fit = fitFor(lane);
    if (fit == null) {
      return surprise;
    }
    int afterRepeat = row.repeatAt(rank - 1);
    int repeats = row.repeatsAround(rank);
    double publishedBits = cells.laneBits(lane, afterRepeat, repeats, surprise);
    fit.refreshOfferIfDue(scratch);
    lane.weigh(fit.offer);
    fit.savedBits +=
        weight * (publishedBits - cells.laneBits(lane, afterRepeat, repeats, surprise));
    lane.weigh(fit.weights);
    lane.features(features, afterRepeat, repeats, surprise);
    fit.learnFlag(features, lane.changed(), lane.changeChance(afterRepeat));
    if (!lane.hasCell()) {
      return surprise;
    }
    cells.aim(lane, repeats, surprise);
    long offset = cells.offsetOf(lane);
    fit.learnChange(features, cells, offset);
    return cells.surpriseAfter(surprise, cells.cellOf(offset));
  }

  private @Nullable ModelFit fitFor(LaneForecast lane) {
    int slot = book.slot(row.horizon.group, lane);
    if (fitsBySlot[slot] == null && fits.size() < Codebook.MAX_LEARNED_MODELS) {
      ModelFit fit = new ModelFit(slot, book.model(slot));
      fitsBySlot[slot] = fit;
      fits.add(fit);
    }
    return fitsBySlot[slot];
  }
}
