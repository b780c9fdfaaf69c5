package dev.netcode.schema;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.bits.MalformedException;
import dev.netcode.field.EntityId;
import dev.netcode.math.Vec2;
import dev.netcode.math.Vec3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The compiled description of one record type, through which the library packs, validates,
 * compares, blends and serializes its values. Immutable and thread-safe. Building one takes
 * milliseconds; after that nothing uses reflection, and only messages and diagnostics box.
 */
public final class Schema<R> {
  private static final int MAX_STATE_BYTES = 16 * 1024;
  private static final int MAX_INPUT_BYTES = 128;

  private record Layouts<R>(
      Layout<R> exact,
      Layout<R> shared,
      Layout<R> predicted,
      Layout<R> rounded,
      Blender blender,
      Geometry geometry) {}

  private final Class<R> type;
  private final String name;
  private final RecordRole role;
  private final RecordSource source;
  private final DefaultRange defaultRange;
  private final Node root;
  private final List<String> description;
  private final @Nullable ComponentPath position;
  private final @Nullable ComponentPath platform;
  private final List<BulkField> bulkFields;
  private final @Nullable Layouts<R> layouts;
  // Made when a tool first asks. Two threads may each make one, which does no harm.
  private volatile @Nullable Schema<R> whole;

  private Schema(
      RecordSource source,
      Class<R> type,
      RecordRole role,
      DefaultRange defaultRange,
      boolean split) {
    this.source = source;
    this.type = type;
    name = source.name(type);
    this.role = role;
    this.defaultRange = defaultRange;
    TreeBuilder tree = new TreeBuilder(source, type, role, defaultRange);
    root = tree.root();
    description = tree.description();
    List<ComponentPath> components = ComponentPath.allIn(root);
    if (role != RecordRole.MESSAGE) {
      checkSize(type, role, root, components);
    }
    position = named(components, tree.position());
    platform = named(components, tree.platform());
    List<ComponentPath> pinned = new ArrayList<>(Arrays.asList(position, platform));
    pinned.removeIf(Objects::isNull);
    bulkFields =
        split && role == RecordRole.STATE ? BulkField.choose(root, components, pinned) : List.of();
    layouts = role == RecordRole.MESSAGE ? null : layOut(type, tree, bulkFields);
  }

  private static @Nullable ComponentPath named(
      List<ComponentPath> components, @Nullable String path) {
    return components.stream().filter(each -> each.name().equals(path)).findFirst().orElse(null);
  }

  /** Checks a record, and throws {@link IllegalArgumentException} naming a component and a fix. */
  public static <R> Schema<R> of(RecordSource source, Class<R> type, RecordRole role) {
    return new Schema<>(source, type, role, DefaultRange.LONG, true);
  }

  /** Returns the long components, which are kept beside the rows of this schema's layouts. */
  public List<BulkField> bulkFields() {
    return bulkFields;
  }

  /** Returns a new array of a valid state's bulk fields. */
  public Object[] bulkOf(R state) {
    Object[] values = newBulk();
    readBulk(state, values);
    return values;
  }

  /** Returns an array with room for the bulk fields. */
  public Object[] newBulk() {
    return bulkFields.isEmpty() ? FlatValue.NO_BULK : new Object[bulkFields.size()];
  }

  public void readBulk(R state, Object[] out) {
    for (int index = 0; index < out.length; index++) {
      out[index] = bulkFields.get(index).in(state);
    }
  }

  /**
   * Returns the same record with no bulk fields, so that its rows hold everything. It is for tools,
   * which need not be quick.
   */
  public Schema<R> whole() {
    Schema<R> known = bulkFields.isEmpty() ? this : whole;
    if (known == null) {
      known = new Schema<>(source, type, role, defaultRange, false);
      whole = known;
    }
    return known;
  }

  /**
   * Returns a new schema that rounds as files of version 1 do, where a number stops 2^31 - 1 steps
   * out on a side that has no limit.
   */
  public Schema<R> asInVersionOne() {
    return new Schema<>(source, type, role, DefaultRange.INT, false);
  }

  private static void checkSize(
      Class<?> type, RecordRole role, Node root, List<ComponentPath> components) {
    long bytes = (long) Math.ceil(root.exactBits() / Byte.SIZE);
    int limit = role == RecordRole.STATE ? MAX_STATE_BYTES : MAX_INPUT_BYTES;
    if (bytes > limit) {
      String largest =
          components.stream()
              .max(Comparator.comparingDouble(each -> each.node().exactBits()))
              .map(each -> " Its largest component is " + inRecord(each.name()) + ".")
              .orElse("");
      String roleName = role == RecordRole.STATE ? "a state" : "an input";
      throw new IllegalArgumentException(
          String.format(
                  "%s can take %s bytes, over the limit of %s for %s.%s",
                  type.getSimpleName(), bytes, limit, roleName, largest)
              + " Lower a @MaxLength, or move what seldom changes to a message.");
    }
  }

  private static String inRecord(String path) {
    return path.substring(path.indexOf('.') + 1);
  }

  private static <R> Layouts<R> layOut(Class<R> type, TreeBuilder tree, List<BulkField> bulk) {
    Node root = tree.root();
    Layout<R> exact = new Layout<>(type, root, Flattening.EXACT, bulk);
    Layout<R> shared = new Layout<>(type, root, Flattening.SHARED, bulk);
    String position = tree.position();
    String platform = tree.platform();
    return new Layouts<>(
        exact,
        shared,
        tree.hasToleranceStep() ? new Layout<>(type, root, Flattening.PREDICTED, bulk) : shared,
        new Layout<>(type, root, Flattening.ROUNDED, bulk),
        new Blender(exact.bindings()),
        new Geometry(
            exact,
            shared,
            position == null ? null : inRecord(position),
            platform == null ? null : inRecord(platform)));
  }

  public Class<R> type() {
    return type;
  }

  /** Returns the type's simple name as it was compiled, which a shrinker does not change. */
  public String name() {
    return name;
  }

  /** Returns a line for each component, with all that both ends must agree on. */
  public List<String> description() {
    return description;
  }

  /** Returns the layout of every bit of every field. */
  public Layout<R> exact() {
    return layouts().exact();
  }

  /**
   * Returns the layout in which inputs are simulated and sent, and in which states go to clients
   * that only interpolate them.
   */
  public Layout<R> rounded() {
    return layouts().rounded();
  }

  /** Returns the exact layout without the components that only the owner gets. */
  public Layout<R> shared() {
    return layouts().shared();
  }

  /** Returns the shared layout, rounded where a tolerance has a step. */
  public Layout<R> predicted() {
    return layouts().predicted();
  }

  public boolean hasPosition() {
    return position != null;
  }

  /**
   * Fills in a state's position and returns it, without allocating. Its z is 0 in two dimensions,
   * and it is the origin if the state has none.
   */
  public MutablePoint position(R state, MutablePoint out) {
    if (position == null) {
      return out.set(0, 0, 0);
    }
    Object value = position.in(state);
    if (value instanceof Vec3 vector) {
      return out.set(vector.x(), vector.y(), vector.z());
    }
    if (value instanceof Vec2 vector) {
      return out.set(vector.x(), vector.y(), 0);
    }
    VectorNode axes = (VectorNode) position.node();
    return out.set(axes.coordinate(value, 0), axes.coordinate(value, 1), axes.coordinate(value, 2));
  }

  public Geometry geometry() {
    return layouts().geometry();
  }

  public boolean holdsIds() {
    return root.holdsIds();
  }

  /**
   * Returns a valid value with each id in it mapped: the same instance if the mapping returns each
   * id itself.
   *
   * @throws MalformedException if a constructor throws
   */
  public R mapIds(R value, UnaryOperator<EntityId> mapping) {
    try {
      return type.cast(root.mapIds(value, mapping));
    } catch (RuntimeException | Error thrown) {
      throw RecordNode.refusal(name, thrown);
    }
  }

  /** Returns the platform that the state stands on, or {@link EntityId#NONE}. */
  public EntityId ridesOn(R state) {
    return platform == null ? EntityId.NONE : (EntityId) platform.in(state);
  }

  /** Returns false for null, NaN, infinity or an over-long string or list, anywhere in a value. */
  public boolean isFinite(@Nullable R state) {
    return state != null && root.isValid(state);
  }

  /**
   * Returns a state as it is kept, or null if it is invalid. Its collections are immutable, and its
   * sets and maps are in order. That takes a copy only where they were not so already.
   *
   * @param admitted a state that this returned before, or null. What the two share costs nothing.
   */
  public @Nullable R admit(R state, @Nullable R admitted) {
    return type.cast(root.admit(state, admitted));
  }

  /** Says what {@link #isFinite} refuses, as in {@code Runner.position.x is NaN}. */
  public String firstInvalidField(@Nullable R state) {
    return name + Objects.requireNonNullElse(Node.problemOf(root, state), " is valid");
  }

  /** Compares bit for bit, except where a component has a tolerance. Allocates nothing. */
  public boolean withinTolerance(R predicted, R actual) {
    return root.withinTolerance(predicted, actual);
  }

  /** Lists the components that differ at all. Vectors and lists of unequal length count whole. */
  public List<Difference> differences(R predicted, R actual) {
    List<Difference> found = new ArrayList<>();
    root.differences("", predicted, actual, found);
    return List.copyOf(found);
  }

  /**
   * Blends exact lanes, without allocating. A share above 1 extrapolates. What cannot blend,
   * including lists of unequal length, switches when the share reaches 1.
   */
  public void blend(long[] from, long[] to, float share, long[] out) {
    layouts().blender().blend(from, to, share, out);
  }

  /**
   * Returns the length of a smoothing error: an array of offsets that starts as zeros and is faded
   * by scaling.
   */
  public int errorSize() {
    return exact().size();
  }

  /** Adds {@code shown - corrected} to the error of each field that blends. */
  public void addError(long[] shown, long[] corrected, double[] error) {
    layouts().blender().addError(shown, corrected, error);
  }

  /** Adds an error to exact lanes, in place. It takes no number out of its declared range. */
  public void applyError(long[] lanes, double[] error) {
    layouts().blender().applyError(lanes, error);
  }

  /** Returns a new array of the rounded lanes that are presses. */
  public int[] pressLanes() {
    return rounded().lanesOf(Set.of(LaneBinding.Kind.PRESS));
  }

  /**
   * Returns a new array of the rounded lanes that travel with a press, such as the aim: all but the
   * presses and the held controls.
   */
  public int[] intentLanes() {
    return rounded()
        .lanesOf(EnumSet.complementOf(EnumSet.of(LaneBinding.Kind.PRESS, LaneBinding.Kind.HELD)));
  }

  /** Returns a new array of the rounded lanes that say which case of a sealed type it is. */
  public int[] caseLanes() {
    return rounded().lanesOf(Set.of(LaneBinding.Kind.CASE));
  }

  /** Returns a new array of the rounded lanes that are angles, rotations or cases. */
  public int[] aimLanes() {
    return rounded()
        .lanesOf(
            Set.of(
                LaneBinding.Kind.DEGREES,
                LaneBinding.Kind.RADIANS,
                LaneBinding.Kind.ROTATION,
                LaneBinding.Kind.CASE));
  }

  /**
   * Returns a new value whose lanes are all zero. In an input, a number whose range excludes zero
   * is at its nearest limit.
   */
  public R blank() {
    return role == RecordRole.INPUT
        ? RecordNode.blankOf(name, () -> rounded().unpack(new long[rounded().size()], 0))
        : type.cast(root.blank());
  }

  /**
   * Writes a message, rounded.
   *
   * @throws IllegalArgumentException naming a component that is null, too long or not finite
   */
  public void write(R value, BitWriter out) {
    if (!isFinite(value)) {
      throw new IllegalArgumentException(firstInvalidField(value));
    }
    root.write(value, out);
  }

  /** Reads a legal, finite message, or throws {@link MalformedException}. */
  public R read(BitReader in) {
    try {
      return type.cast(root.read(in));
    } catch (RuntimeException | Error thrown) {
      throw RecordNode.refusal(name, thrown);
    }
  }

  private Layouts<R> layouts() {
    if (layouts == null) {
      throw new IllegalStateException(name + " is a message, which has no lanes");
    }
    return layouts;
  }
}
