package dev.netcode.compression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.schema.Lane;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A server and a client of one list of lanes. It checks every row that it carries. */
final class CoderPair {
  static final List<Lane> POSE =
      List.of(
          new Lane("x", 32, Lane.Shape.NUMBER),
          new Lane("y", 32, Lane.Shape.NUMBER),
          new Lane("z", 32, Lane.Shape.NUMBER),
          new Lane("yaw", 12, Lane.Shape.NUMBER),
          new Lane("pitch", 12, Lane.Shape.NUMBER),
          new Lane("teleports", 4, Lane.Shape.SYMBOL));

  final double[] bitsByLane;
  private final List<Lane> lanes;
  private final int rawBits;
  private final RowCoder encoder;
  private final RowCoder decoder;
  private final CodebookLearner learner;
  private final Random random = new Random(0);
  private Codebook serverBook;
  private Codebook clientBook;

  CoderPair(List<Lane> lanes) {
    this.lanes = lanes;
    int markBits = lanes.stream().filter(Lane::isWide).mapToInt(Lane::usualBits).max().orElse(0);
    rawBits = lanes.stream().mapToInt(Lane::bits).sum() + markBits;
    bitsByLane = new double[lanes.size()];
    encoder = new RowCoder(lanes);
    decoder = new RowCoder(lanes);
    learner = new CodebookLearner(lanes);
    serverBook = Codebook.initial(lanes);
    clientBook = Codebook.initial(lanes);
  }

  static int ages(int... each) {
    return Arrays.stream(each).reduce(0, BaselineAges::append);
  }

  /** Sends one row of a track that has a row for each snapshot, and returns its bits. */
  int send(long[] remote, int snapshot, int ages) {
    int width = lanes.size();
    int[] baselines = new int[BaselineAges.count(ages)];
    Arrays.setAll(baselines, index -> (snapshot - BaselineAges.get(ages, index)) * width);
    BitWriter out = new BitWriter();
    int lead = random.nextInt(9);
    out.write(-1, lead);
    encoder.encode(serverBook, remote, snapshot * width, baselines, ages, 0, out);
    learner.observe(remote, snapshot * width, baselines, ages, 0);
    int bits = out.bitCount() - lead;
    out.write(random.nextBoolean() ? random.nextLong() : -random.nextInt(2), random.nextInt(65));

    BitReader in = new BitReader().wrap(out.toByteArray());
    in.skip(lead);
    int before = in.remainingBits();
    long[] sent = Arrays.copyOfRange(remote, snapshot * width, (snapshot + 1) * width);
    long[] decoded = new long[width];
    // The client does not hold the row yet.
    Arrays.fill(remote, snapshot * width, (snapshot + 1) * width, 0);
    decoder.decode(clientBook, remote, baselines, ages, 0, in, decoded, bitsByLane);
    System.arraycopy(sent, 0, remote, snapshot * width, width);
    assertThat(decoded).isEqualTo(sent);
    assertThat(before - in.remainingBits()).isEqualTo(bits);
    assertThat(bits).isLessThanOrEqualTo(rawBits + RowCoder.MAX_OVERHEAD_BITS);
    return bits;
  }

  /** Sends a codebook if the learner offers one, and returns its bits. */
  int improve(double receiversPerEncoding) {
    Codebook better = learner.improve(serverBook, receiversPerEncoding);
    if (better == null) {
      return 0;
    }
    serverBook = better;
    byte[] bytes = better.toBytes();
    clientBook = Codebook.fromBytes(lanes, bytes);
    return bytes.length * Byte.SIZE;
  }

  Codebook book() {
    return serverBook;
  }
}
