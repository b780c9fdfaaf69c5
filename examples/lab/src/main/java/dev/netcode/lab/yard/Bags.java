package dev.netcode.lab.yard;

import dev.netcode.client.EntityView;
import dev.netcode.field.MaxLength;
import dev.netcode.field.OwnerOnly;
import dev.netcode.field.Position;
import dev.netcode.field.Quantized;
import dev.netcode.game.Game;
import dev.netcode.game.Step;
import dev.netcode.math.Vec3;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.Player;
import dev.netcode.server.ServerEntity;
import dev.netcode.server.ServerWorld;
import dev.netcode.testkit.Match;
import dev.netcode.testkit.MatchClient;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Entities carry a bag that is sometimes larger than a datagram, a map and a state machine. Motors
 * and server code both change them, while the entities change hands. A client may see an old bag,
 * but never one that nobody had.
 */
final class Bags extends Feature {
  private static final int MAX_OF_A_KIND = 2;
  private static final int[] SIZES = {0, 1, 5, 5, 12, 12, 30, 90};
  private static final float SPEED = 4;

  /** Its id follows from its serial number, and does not compress. */
  record Item(int serial, UUID id, @Quantized(step = 0.1) float wear) {
    static Item of(int serial) {
      return new Item(
          serial,
          new UUID(serial * 0x9E3779B97F4A7C15L, ~serial * 0x61C8864680B583EBL),
          serial % 7);
    }
  }

  sealed interface Chore {}

  record Resting() implements Chore {}

  record Sorting(int turnsLeft, float effort) implements Chore {}

  record Selling(Optional<Item> offer) implements Chore {}

  /** The items of a bag have consecutive serial numbers. */
  record Load(
      @MaxLength(90) List<Item> bag,
      @MaxLength(value = 4, each = 6) Map<String, Integer> tally,
      @OwnerOnly @MaxLength(24) String password,
      Chore chore) {
    Load next() {
      if (chore instanceof Sorting sorting) {
        return new Load(
            bag,
            tally,
            password,
            sorting.turnsLeft() > 0
                ? new Sorting(sorting.turnsLeft() - 1, sorting.effort() / 2)
                : new Selling(bag.stream().findFirst()));
      }
      Map<String, Integer> counted = new HashMap<>(tally);
      counted.merge(
          "bin " + Math.floorMod(bag.isEmpty() ? 0 : bag.get(0).serial(), 4), 1, Integer::sum);
      List<Item> traded = new ArrayList<>(bag);
      if (!bag.isEmpty()) {
        traded.add(Item.of(traded.remove(0).serial() + bag.size()));
      }
      return new Load(
          traded, counted, password, chore instanceof Resting ? new Sorting(1, 1) : new Resting());
    }

    boolean isGenuine() {
      return IntStream.range(0, bag.size())
          .allMatch(index -> bag.get(index).id().equals(Item.of(bag.get(0).serial() + index).id()));
    }
  }

  /** A state with a load. */
  interface Carrier {
    Load load();

    Carrier with(Load newLoad);
  }

  /** A player controls it. */
  record Porter(@Position @Quantized(step = 0.01) Vec3 position, Load load) implements Carrier {
    Porter simulate(Move move, Step step) {
      if (move.jump()) {
        step.emit(new Traded(move.serial()));
      }
      Vec3 moved = position.plus(Yard.onGround(move.stick()).times(SPEED * step.dt()));
      return new Porter(
          moved.length() > Yard.HALF_WIDTH ? position : moved, move.jump() ? load.next() : load);
    }

    @Override
    public Porter with(Load newLoad) {
      return new Porter(position, newLoad);
    }
  }

  /** Its owner predicts it, and the others interpolate it. */
  record Mule(@Position @Quantized(step = 0.01) Vec3 position, Load load) implements Carrier {
    Mule simulate(Step step) {
      if (step.tick() % 32 == 0) {
        step.emit(new Traded((int) step.tick()));
      }
      return new Mule(pace(position, step), step.tick() % 32 == 0 ? load.next() : load);
    }

    @Override
    public Mule with(Load newLoad) {
      return new Mule(position, newLoad);
    }
  }

  /** Every client predicts it, so it has no secret. */
  record Wagon(
      @Position @Quantized(step = 0.01) Vec3 position, @MaxLength(90) List<Item> bag, Chore chore)
      implements Carrier {
    Wagon simulate(Step step) {
      return new Wagon(pace(position, step), bag, chore)
          .with(step.tick() % 16 == 0 ? load().next() : load());
    }

    @Override
    public Load load() {
      return new Load(bag, Map.of(), "", chore);
    }

    @Override
    public Wagon with(Load newLoad) {
      return new Wagon(position, newLoad.bag(), newLoad.chore());
    }
  }

  record Traded(int serial) {}

  Bags(Referee referee) {
    super(referee);
  }

  static void declare(Game.Builder<Move> game) {
    game.entity(Porter.class, () -> Porter::simulate)
        .autonomous(Mule.class, () -> Mule::simulate)
        .autonomous(Wagon.class, () -> Wagon::simulate)
        .predictEverywhere(Wagon.class)
        .event(Traded.class);
  }

  private static Vec3 pace(Vec3 position, Step step) {
    return position.plus(new Vec3((step.tick() & 128) == 0 ? step.dt() : -step.dt(), 0, 0));
  }

  @Override
  public void serverStarting(Match<Move> match, GameServerBuilder<Move> server) {
    server.onTick(
        world -> {
          meddle(world, Porter.class, Porter::new);
          meddle(world, Mule.class, Mule::new);
          meddle(
              world,
              Wagon.class,
              (position, load) -> new Wagon(position, load.bag(), load.chore()));
        });
  }

  @Override
  public void frameEnded(MatchClient<Move> client, Move input) {
    check(client, Porter.class);
    check(client, Mule.class);
    check(client, Wagon.class);
  }

  private <S extends Carrier> void check(MatchClient<Move> client, Class<S> kind) {
    for (EntityView<S> view : client.game().entities(kind)) {
      if (!view.rendered().load().isGenuine() || !view.authoritative().load().isGenuine()) {
        referee.foul("On %s, %s has a bag that nobody had.", client, view);
      }
    }
  }

  private <S extends Carrier> void meddle(
      ServerWorld world, Class<S> kind, BiFunction<Vec3, Load, S> maker) {
    if (!aboutEvery(0.8)) {
      return;
    }
    List<ServerEntity<S>> all = world.entities(kind);
    int index = random.nextInt(MAX_OF_A_KIND);
    if (index >= all.size()) {
      world.spawn(maker.apply(somewhereWithin(Yard.HALF_WIDTH / 2), newLoad()));
      return;
    }
    ServerEntity<S> entity = all.get(index);
    switch (random.nextInt(8)) {
      case 0 -> entity.remove();
      case 1, 2 -> entity.set(kind.cast(entity.state().with(newLoad())));
      case 3, 4 -> entity.set(kind.cast(entity.state().with(entity.state().load().next())));
      default -> handOver(entity, anyoneOrNobody(world));
    }
  }

  private void handOver(ServerEntity<?> entity, @Nullable Player player) {
    if (player == null || !(entity.state() instanceof Porter)) {
      entity.setOwner(player);
    } else if (random.nextInt(3) == 0) {
      player.controlAdditional(entity);
    } else {
      ServerEntity<Runner> runner = player.controlled(Runner.class);
      player.control(entity);
      if (runner != null) {
        player.controlAdditional(runner);
      }
    }
  }

  private Load newLoad() {
    int first = random.nextInt(1_000_000);
    List<Item> bag =
        IntStream.range(first, first + SIZES[random.nextInt(SIZES.length)])
            .mapToObj(Item::of)
            .toList();
    return new Load(bag, Map.of(), "sesame " + first, new Resting());
  }
}
