package chase;

import chase.Rules.Move;
import chase.Rules.Runner;
import dev.netcode.math.Vec2;
import dev.netcode.server.GameServer;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.udp.UdpServer;

public final class Server {
  static GameServerBuilder<Move> builder() {
    return GameServer.builder(Rules.GAME)
        .onJoin(player -> player.spawn(new Runner(Vec2.ZERO, Vec2.ZERO)))
        .onLeave((player, why) -> System.out.println(player + " is gone. " + why));
  }

  public static void main(String[] args) {
    GameServer<Move> server = builder().build(UdpServer.bind(Integer.parseInt(args[0])));
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    server.run();
  }

  private Server() {}
}
