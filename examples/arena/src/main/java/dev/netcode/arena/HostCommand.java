package dev.netcode.arena;

import dev.netcode.arena.rules.Controls;
import dev.netcode.arena.rules.Rules;
import dev.netcode.arena.server.ArenaHost;
import dev.netcode.server.GameServerBuilder;
import dev.netcode.udp.LanAnnouncer;
import dev.netcode.udp.PlayerKey;
import dev.netcode.udp.UdpServer;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.net.InetSocketAddress;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "host", description = "Plays in a match that others can join.")
final class HostCommand implements Callable<Integer> {
  @Mixin PlayerOptions player = new PlayerOptions();

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      description = "Where players connect.")
  InetSocketAddress listen = new InetSocketAddress(7777);

  @Option(names = "--bots", description = "How many bots play.")
  int bots = 3;

  @Option(
      names = "--invite",
      description =
          "Shows an invite, and lets in only those who have it, not those who give an address.")
  boolean invite;

  @Option(
      names = "--relay",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      showDefaultValue = Visibility.NEVER,
      description = "Like --invite, and friends behind other routers join through this relay.")
  @Nullable InetSocketAddress relay;

  @Option(
      names = "--lan",
      description = "Like --invite, and everyone on your network can find the match and join it.")
  boolean lan;

  @Override
  public Integer call() {
    Arena.requireRange("--bots", bots, 0, Rules.MAX_PLAYERS - 1);
    player.check();
    UdpServer socket = bind();
    String title = player.name.isEmpty() ? "Arena" : player.name + "'s arena";
    try (socket;
        LanAnnouncer announcer = lan ? LanAnnouncer.start(Rules.GAME, socket, title) : null;
        ArenaHost host =
            new ArenaHost(
                unused -> rules(announcer), socket, 1, bots, new CompositeMeterRegistry())) {
      Runtime.getRuntime().addShutdownHook(new Thread(host::close));
      host.openDefaultMatch();
      host.start();
      String text = takesInvites() ? socket.invite().toString() : "";
      System.out.println(
          takesInvites()
              ? "Send this invite to your friends:\n" + text
              : "Anyone can join by address, on port "
                  + socket.port()
                  + ". For an invite, add --invite.");
      player.play(host.connect(), "your own match", "", text);
    }
    return 0;
  }

  private boolean takesInvites() {
    return invite || lan || relay != null;
  }

  private UdpServer bind() {
    UdpServer.Builder builder = UdpServer.builder(listen);
    if (relay != null) {
      builder.relay(relay.getHostString(), relay.getPort());
    }
    return (takesInvites() ? builder.invites() : builder).bind();
  }

  private static GameServerBuilder<Controls> rules(@Nullable LanAnnouncer announcer) {
    GameServerBuilder<Controls> rules = Rules.server().admission(PlayerKey.admission());
    return announcer == null
        ? rules
        : rules.onTick(world -> announcer.setPlayers(world.players().size()));
  }
}
