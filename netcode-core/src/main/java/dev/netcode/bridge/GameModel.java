package dev.netcode.bridge;

import static dev.netcode.history.ImmutableLists.toImmutableList;

import dev.netcode.catalog.Catalog;
import dev.netcode.catalog.RecordTypes;
import dev.netcode.field.EntityId;
import dev.netcode.game.Game;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The record types that a game has declared. Immutable. */
public final class GameModel<I> {
  final Catalog<I> catalog;
  private final RecordType<I> input;
  private final List<EntityType<?>> kinds;

  public GameModel(Game<I> game) {
    this(game.catalog());
  }

  GameModel(Catalog<I> catalog) {
    this.catalog = catalog;
    input = new RecordType<>(catalog.input());
    kinds =
        catalog.kinds().stream()
            .<EntityType<?>>map(kind -> new EntityType<>(kind))
            .collect(toImmutableList());
  }

  public int tickRate() {
    return catalog.tickRate();
  }

  public int ticksPerSnapshot() {
    return catalog.ticksPerSnapshot();
  }

  public RecordType<I> input() {
    return input;
  }

  /** Returns the kinds of entity, each at its {@link EntityType#index}. */
  public List<EntityType<?>> kinds() {
    return kinds;
  }

  /** Returns the kind of a state record, or throws an exception that says how to register it. */
  public EntityType<?> kind(Class<?> type) {
    return kinds.get(catalog.kind(type).index());
  }

  public EntityType<?> kindOf(Object state) {
    return kinds.get(catalog.kindOf(state).index());
  }

  /** Returns what makes each world motor, in the order in which they run. */
  public List<? extends Supplier<?>> worldMotors() {
    return catalog.worldMotors();
  }

  public List<Class<?>> eventTypes() {
    return catalog.events().types();
  }

  public List<Class<?>> messageTypes() {
    return catalog.messages().types();
  }

  /** Returns the messages whose hooks run on arrival, without waiting for the view tick. */
  public Set<Class<?>> immediateMessageTypes() {
    return catalog.immediateMessages();
  }

  /** Returns the class under which an event or a message is registered. */
  public static Class<?> classOf(Object value) {
    return RecordTypes.classOf(value);
  }

  public byte[] encodeMessage(Object message) {
    return catalog.messages().encode(message, Integer.MAX_VALUE);
  }

  public List<EntityId> idsInMessage(Object message) {
    return catalog.messages().idsIn(message);
  }
}
