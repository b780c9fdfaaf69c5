package dev.netcode.compression;

import static dev.netcode.compression.LaneModel.REGIMES;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.CodeInterval;
import dev.netcode.bits.MalformedException;
import dev.netcode.schema.Lane;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The statistics that both ends use to code the rows of one wire layout: which lanes are quiet, the
 * chance that one wakes, and the learned models that replace the priors. Immutable.
 */
public final class Codebook {
  /** The most models that a codebook holds beside the priors. Each takes about 15 bytes. */
  static final int MAX_LEARNED_MODELS = 1024;

  /** In a row with more lanes than this, most are taken to change seldom. */
  private static final int FEW_LANES = 16;

  private static final int INITIAL_WAKE_CHANCE = 1 << (CodeInterval.CHANCE_BITS - 4);

  final boolean[] quiet;
  final int wakeChance;

  /** The learned models by slot. Slots are numbered by group, then lane, then regime. */
  final SortedMap<Integer, int[]> learned;

  private final int[][][] priors;
  private final int[][][] models;

  private Codebook(
      int[][][] priors, boolean[] quiet, int wakeChance, SortedMap<Integer, int[]> learned) {
    this.priors = priors;
    this.quiet = quiet;
    this.wakeChance = wakeChance;
    this.learned = learned;
    models = priors.clone();
    int slotsPerGroup = quiet.length * REGIMES;
    learned.forEach(
        (slot, weights) -> {
          int group = slot / slotsPerGroup;
          if (models[group] == priors[group]) {
            models[group] = priors[group].clone();
          }
          models[group][slot % slotsPerGroup] = weights;
        });
  }

  /** Returns the codebook that both ends start with. */
  public static Codebook initial(List<Lane> lanes) {
    boolean[] quiet = new boolean[lanes.size()];
    for (int lane = 0; lane < quiet.length; lane++) {
      quiet[lane] = quiet.length > FEW_LANES || lanes.get(lane).shape() == Lane.Shape.SYMBOL;
    }
    return new Codebook(priors(lanes), quiet, INITIAL_WAKE_CHANCE, new TreeMap<>());
  }

  /**
   * Reads what {@link #toBytes} wrote for the same lanes.
   *
   * @throws MalformedException if the bytes are no such codebook
   */
  public static Codebook fromBytes(List<Lane> lanes, byte[] bytes) {
    BitReader in = new BitReader().wrap(bytes);
    int wakeChance = (int) in.read(CodeInterval.CHANCE_BITS);
    if (wakeChance == 0) {
      throw new MalformedException("a codebook gives waking no chance");
    }
    boolean[] quiet = new boolean[lanes.size()];
    for (int lane = 0; lane < quiet.length; lane++) {
      quiet[lane] = in.readFlag();
    }
    int[][][] priors = priors(lanes);
    SortedMap<Integer, int[]> learned = new TreeMap<>();
    int slots = slots(quiet.length);
    int next = 0;
    for (int left = in.readUnsigned(MAX_LEARNED_MODELS); left > 0; left--) {
      int slot = next + in.readUnsigned(slots - 1 - next);
      learned.put(slot, LaneModel.read(inSlot(priors, slot), in));
      next = slot + 1;
    }
    if (in.remainingBits() >= Byte.SIZE) {
      throw new MalformedException("bytes follow a codebook");
    }
    return new Codebook(priors, quiet, wakeChance, learned);
  }

  public byte[] toBytes() {
    BitWriter out = new BitWriter();
    out.write(wakeChance, CodeInterval.CHANCE_BITS);
    for (boolean flag : quiet) {
      out.writeFlag(flag);
    }
    out.writeUnsigned(learned.size());
    int next = 0;
    for (Map.Entry<Integer, int[]> model : learned.entrySet()) {
      out.writeUnsigned(model.getKey() - next);
      LaneModel.write(model.getValue(), inSlot(priors, model.getKey()), out);
      next = model.getKey() + 1;
    }
    return out.toByteArray();
  }

  static int slots(int laneCount) {
    return ForecastHorizon.GROUPS * laneCount * REGIMES;
  }

  int slot(int group, LaneForecast lane) {
    return group * quiet.length * REGIMES + lane.modelIndex();
  }

  /** Returns a group's models, by lane and then regime. */
  int[][] models(int group) {
    return models[group];
  }

  int[] model(int slot) {
    return inSlot(models, slot);
  }

  boolean hasLearned(int slot) {
    return model(slot) != inSlot(priors, slot);
  }

  /** Returns a codebook for the same lanes. It keeps the arguments, which must not change. */
  Codebook with(boolean[] newQuiet, int newWakeChance, SortedMap<Integer, int[]> newLearned) {
    return new Codebook(priors, newQuiet, newWakeChance, newLearned);
  }

  private static int[] inSlot(int[][][] table, int slot) {
    return table[slot / table[0].length][slot % table[0].length];
  }

  /** Returns the priors by group. Groups with three or more baselines all share one table. */
  private static int[][][] priors(List<Lane> lanes) {
    int[][][] priors = new int[ForecastHorizon.GROUPS][][];
    for (int group = 0; group < priors.length; group++) {
      priors[group] =
          group > ForecastHorizon.FIRST_FULL_GROUP ? priors[group - 1] : priors(lanes, group);
    }
    return priors;
  }

  private static int[][] priors(List<Lane> lanes, int group) {
    Map<Integer, int[][]> shared = new HashMap<>();
    int[][] priors = new int[lanes.size() * REGIMES][];
    for (int index = 0; index < lanes.size(); index++) {
      Lane lane = lanes.get(index);
      int[][] byRegime =
          shared.computeIfAbsent(LaneModel.priorKey(lane), key -> LaneModel.priors(lane, group));
      System.arraycopy(byRegime, 0, priors, index * REGIMES, REGIMES);
    }
    return priors;
  }
}
