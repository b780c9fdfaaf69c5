package dev.netcode.arena;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.arena.rules.Rules;
import dev.netcode.arena.window.LanWindow;
import dev.netcode.transport.MatchNames;
import dev.netcode.udp.Invite;
import dev.netcode.udp.LanBrowser;
import dev.netcode.udp.PlayerKey;
import dev.netcode.udp.UdpAddresses;
import dev.netcode.udp.UdpClient;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "join", description = "Plays in someone else's match.")
final class JoinCommand implements Callable<Integer> {
  @Mixin PlayerOptions player = new PlayerOptions();

  // A chat program may have put spaces into an invite, which makes several arguments of it.
  @Parameters(
      paramLabel = "HOST:PORT|INVITE",
      showDefaultValue = Visibility.NEVER,
      description = "The server, or a friend's invite. Without it, localhost:7777.")
  List<String> words = new ArrayList<>();

  @Option(names = "--lan", description = "Choose from the games on your network.")
  boolean lan;

  @Option(
      names = "--key",
      paramLabel = "FILE",
      showDefaultValue = Visibility.NEVER,
      description =
          "The key by which a friend's game knows you again. It is created if missing."
              + " Without it, one for each --name, in .netcode-arena in your home folder.")
  @Nullable Path keyFile;

  @Option(
      names = "--match",
      paramLabel = "NAME",
      description = "The match to join or open. Without it, the server's default match.")
  String match = "";

  @Override
  public Integer call() {
    player.check();
    String matchName = match.isEmpty() ? match : MatchNames.normalize(match);
    String target = words.isEmpty() ? "localhost:7777" : String.join(" ", words);
    if (lan && !words.isEmpty()) {
      throw new IllegalArgumentException("Give --lan without an address or an invite.");
    }
    if (lan || isInvite(target)) {
      Invite invite = lan ? chooseOnLan() : Invite.parse(target);
      if (invite != null) {
        UdpClient client = UdpClient.builder(invite).playerKey(key()).connect();
        player.play(client, "your friend's game", matchName, "");
      }
    } else {
      InetSocketAddress server = UdpAddresses.parse(target);
      player.play(UdpClient.builder(server).connect(), target, matchName, "");
    }
    return 0;
  }

  /** An address ends with a port. Other text is taken for an invite if it resembles one at all. */
  static boolean isInvite(String text) {
    return !text.strip().matches(".*:\\d+") && text.toLowerCase(Locale.ROOT).contains("join");
  }

  private static @Nullable Invite chooseOnLan() {
    try (LanBrowser browser = LanBrowser.start(Rules.GAME)) {
      return LanWindow.choose(browser);
    }
  }

  /** Each name has its own key, so that two people can play from one account on one machine. */
  private PlayerKey key() {
    String file = "player" + HexFormat.of().formatHex(player.name.getBytes(UTF_8)) + ".key";
    return PlayerKey.loadOrCreate(
        keyFile != null
            ? keyFile
            : Path.of(System.getProperty("user.home"), ".netcode-arena", file));
  }
}
