package dev.netcode.compression;

import dev.netcode.schema.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Learns codebooks from the rows that a server encodes. It offers a new one when that would have
 * saved a client about as many bits as it takes to send, so codebooks come often at first and then
 * only when the game changes. Deterministic, and not thread-safe.
 */
public final class CodebookLearner {
  private static final int MODEL_BITS = 105;
  private static final int FRAMING_BITS = 100;

  /** How many times longer a saving is expected to last than it took to gather. */
  private static final double EXPECTED_LIFETIME = 2;

  /** Savings fade by this much at each call, so that slight ones never add up to a codebook. */
  private static final double RETENTION = 0.99;

  private final RowForecast row;
  private final QuietLaneCounter quietLanes;
  private final TrainingSampler sampler = new TrainingSampler();
  private final @Nullable ModelFit[] fitsBySlot;
  private final List<ModelFit> fits = new ArrayList<>();

  private final double[] scratch = new double[LaneModel.WEIGHTS * LaneModel.WEIGHTS];
  private final DeltaDistribution cells = new DeltaDistribution();
  private Codebook book;
  private double rowsSincePublished;

  public CodebookLearner(List<Lane> lanes) {
    row = new RowForecast(lanes);
    quietLanes = new QuietLaneCounter(lanes.size());
    fitsBySlot = new ModelFit[Codebook.slots(lanes.size())];
    book = Codebook.initial(lanes);
  }

  /** Takes the arguments of every {@link RowCoder#encode}, and learns from a sample of them. */
  public void observe(long[] rows, int value, int[] baselines, int ages, long skipped) {
    if (sampler.skipsRow()) {
      return;
    }
    int weight = sampler.stride();
    if (row.start(rows, baselines, ages, skipped) && row.equalsNewest(rows, value)) {
      sampler.countSample(0, row.lanes.length);
      return;
    }
    row.forecast(book, rows, baselines);
    row.compare(rows, value);
    if (row.horizon.count > 1) {
      quietLanes.count(row, rows, value);
      rowsSincePublished += weight;
    }
    int surprise = 0;
    for (int rank = 0; rank < row.activeCount(); rank++) {
      ModelFit fit = fitFor(row.active(rank));
      if (fit != null) {
        surprise = fit.learn(row, rows, rank, surprise, weight, cells, scratch);
      }
    }
    sampler.countSample(row.activeCount(), row.lanes.length);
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
    double worth = EXPECTED_LIFETIME * receiversPerEncoding;
    rowsSincePublished *= RETENTION;
    double savedBits = quietLanes.savedBitsPerRow(book) * rowsSincePublished;
    int models = book.learned.size();
    for (int index = 0; index < fits.size(); index++) {
      ModelFit fit = fits.get(index);
      fit.fadeSavings(RETENTION);
      if (isWorthSending(fit, worth)) {
        savedBits += fit.savedBits();
        models += book.hasLearned(fit.slot) ? 0 : 1;
      }
    }
    int bits = FRAMING_BITS + row.lanes.length + models * MODEL_BITS;
    return savedBits * worth > bits ? publish(worth) : null;
  }

  private boolean isWorthSending(ModelFit fit, double worth) {
    return fit.savedBits() * worth > (book.hasLearned(fit.slot) ? 0 : MODEL_BITS);
  }

  private Codebook publish(double worth) {
    SortedMap<Integer, int[]> learned = new TreeMap<>(book.learned);
    for (ModelFit fit : fits) {
      boolean fitsIn = book.hasLearned(fit.slot) || learned.size() < Codebook.MAX_LEARNED_MODELS;
      if (fitsIn && isWorthSending(fit, worth)) {
        learned.put(fit.slot, fit.publish());
      }
      fit.forgetLosses();
    }
    rowsSincePublished = 0;
    sampler.raiseBudget();
    boolean[] quiet = quietLanes.quiet(book);
    book = book.with(quiet, quietLanes.adopt(quiet), learned);
    return book;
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
