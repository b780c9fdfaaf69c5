package recipes;

import com.google.gson.Gson;
import dev.netcode.field.EntityId;
import dev.netcode.field.Position;
import dev.netcode.game.Game;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.server.ServerWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import recipes.Walking.Hero;
import recipes.Walking.Move;

/** Saves the world to a file, and starts a server from it. */
public final class Saving {
  public record Door(@Position Vec2 position, boolean open) {}

  public record DoorKey(@Position Vec2 position, EntityId door) {}

  record Saved<S>(EntityId id, S state) {}

  record SaveFile(long nextId, List<Saved<Door>> doors, List<Saved<DoorKey>> keys) {}

  public static final Game<Move> GAME =
      Walking.game("saving").entity(Door.class).entity(DoorKey.class).build();

  private Saving() {}

  public static void save(ServerWorld world, Path file) throws IOException {
    SaveFile save = new SaveFile(world.nextId(), all(world, Door.class), all(world, DoorKey.class));
    Path draft = file.resolveSibling(file.getFileName() + ".tmp");
    Files.writeString(draft, new Gson().toJson(save));
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  static <S> List<Saved<S>> all(ServerWorld world, Class<S> kind) {
    return world.entities(kind).stream().map(each -> new Saved<>(each.id(), each.state())).toList();
  }

  public static GameServerBuilder<Move> load(Path file) throws IOException {
    SaveFile save = new Gson().fromJson(Files.readString(file), SaveFile.class);
    return GameServer.builder(GAME)
        .onStart(
            world -> {
              world.restoreNextId(save.nextId());
              save.doors().forEach(door -> world.restore(door.id(), door.state()));
              save.keys().forEach(key -> world.restore(key.id(), key.state()));
            })
        .onJoin(player -> player.spawn(new Hero(Vec2.ZERO)));
  }
}
