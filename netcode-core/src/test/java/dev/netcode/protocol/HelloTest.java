package dev.netcode.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.netcode.bits.BitReader;
import dev.netcode.bits.BitWriter;
import dev.netcode.game.Game;
import dev.netcode.transport.Disconnect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HelloTest {
  record Push(boolean on) {}

  @ParameterizedTest
  @ValueSource(strings = {"<b>2</b>", "2\u202e", "123456789012345678901234567890123"})
  void aClientTakesOnlyShortPlainTextForTheServersVersion(String text) {
    Disconnect sent =
        new Disconnect(
            Disconnect.Reason.MISMATCH, "The server runs version \"" + text + "\". Update.");
    assertThat(hello("1").completed(sent).versions()).isNull();
  }

  @Test
  void aClientOfAnotherProtocolLearnsTheGamesVersionsToo() {
    BitWriter out = new BitWriter();
    out.write(Hello.PROTOCOL_VERSION + 1, 15);
    byte[] bytes = out.toByteArray();
    Disconnect sent = hello("2").compare(new BitReader().wrap(bytes, 0, bytes.length));
    assertThat(hello("1").completed(sent).versions()).isEqualTo(new Disconnect.Versions("1", "2"));
    assertThat(hello("2").completed(sent).versions()).isNull();
    assertThat(sent.detail()).contains("protocol version", "Update the game");
  }

  private static Hello hello(String version) {
    return new Hello(Game.builder("push", Push.class).version(version).build().catalog());
  }
}
