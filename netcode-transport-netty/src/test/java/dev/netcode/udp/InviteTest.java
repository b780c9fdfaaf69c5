package dev.netcode.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.udp.protocol.InviteContent;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class InviteTest {
  private static final Invite INVITE = invite(1, address("198.51.100.1"), address("192.168.1.2"));
  private static final String TEXT = INVITE.toString();

  @Test
  void pastingDoesNoHarm() {
    for (String pasted :
        List.of(
            TEXT,
            " \t" + TEXT + "\r\n",
            TEXT.replaceAll("(.{30})", "$1\r\n> "),
            TEXT.replaceAll("(.{3})", "$1 "),
            TEXT.toUpperCase(Locale.ROOT),
            TEXT.toUpperCase(Locale.forLanguageTag("tr")),
            "\u201c" + TEXT.replace('-', '\u2013') + "\u201d.",
            "```" + TEXT + "```",
            "\ufeff\u200e" + TEXT.replaceAll("(.{9})", "$1\u200b\u00ad\u00a0"),
            TEXT.replace("join1", "\uff4a\uff4f\uff49\uff4e\uff11"))) {
      assertThat(Invite.parse(pasted)).as(pasted).isEqualTo(INVITE);
    }
  }

  @Test
  void aWholeChatLineWorks() {
    for (String line :
        List.of(
            "[20:15] Ann: join 1 game with me? " + TEXT + " see you at 9",
            "join2-player night: " + TEXT + "now",
            TEXT.substring(0, 40) + " oops, " + TEXT,
            TEXT + "\n" + TEXT)) {
      assertThat(Invite.parse(line)).as(line).isEqualTo(INVITE);
    }
  }

  @Test
  void twoDifferentInvitesAreNotGuessedBetween() {
    assertRefused(TEXT + " or " + invite(2, null, address("192.168.1.2")), "more than one");
  }

  @Test
  void everyWrongMissingOrCutCharacterIsNoticed() {
    for (int at = "join1-".length(); at < TEXT.length(); at++) {
      String before = TEXT.substring(0, at);
      String after = TEXT.substring(at + 1);
      assertRefused(before, "damaged");
      assertRefused(before + after, "damaged");
      assertRefused(before + (TEXT.charAt(at) == 'x' ? 'y' : 'x') + after, "damaged");
    }
  }

  @Test
  void otherTextSaysWhatItIs() {
    for (String text : List.of("", "join", "192.168.1.2:7777", "join 2 games", "join 1 game")) {
      assertRefused(text, "not an invite");
    }
    assertRefused(TEXT.replace("join1-", "join2-"), "another version");
    assertRefused(TEXT.replace("join1-", "join12-"), "another version");
    assertRefused(TEXT + " ".repeat(5000), "too long");
  }

  @Test
  void theLongestInviteIsReadBack() {
    InetSocketAddress[] addresses = new InetSocketAddress[InviteContent.MAX_ADDRESSES];
    for (int i = 0; i < addresses.length; i++) {
      addresses[i] = new InetSocketAddress(address("2001:db8::1").getAddress(), 65_535 - i);
    }
    Invite longest = invite(-1, address("2001:db8::2"), addresses);
    assertThat(Invite.parse(longest + " and more words")).isEqualTo(longest);
    assertThat(TEXT.length()).isLessThan(90);
  }

  @Test
  void aPinThatContradictsTheInviteIsAnError() {
    assertThatThrownBy(() -> UdpClient.builder(INVITE).pin("f".repeat(64)))
        .hasMessageContaining("Remove pin");
  }

  private static void assertRefused(String text, String cause) {
    assertThatThrownBy(() -> Invite.parse(text), text)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(cause);
  }

  private static Invite invite(long room, InetSocketAddress relay, InetSocketAddress... addresses) {
    return new Invite(
        new InviteContent("00" + "5a".repeat(15), room, -7, relay, List.of(addresses)));
  }

  private static InetSocketAddress address(String literal) {
    return new InetSocketAddress(NetUtil.createInetAddressFromIpAddressString(literal), 7777);
  }
}
