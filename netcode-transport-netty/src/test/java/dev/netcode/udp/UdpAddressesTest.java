package dev.netcode.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UdpAddressesTest {
  @Test
  void readsBothFamilies() {
    assertThat(UdpAddresses.parse(" 127.0.0.1:65535\n"))
        .isEqualTo(new InetSocketAddress(NetUtil.LOCALHOST4, 65_535));
    assertThat(UdpAddresses.parse("[::1]:0"))
        .isEqualTo(new InetSocketAddress(NetUtil.LOCALHOST6, 0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "7777", ":7777", "localhost", "localhost:65536", "::1:7777"})
  void namesTheFormThatItWants(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> UdpAddresses.parse(text))
        .withMessageContaining("is not HOST:PORT");
  }

  @Test
  void namesAHostThatIsNoAddress() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> UdpAddresses.parse("[::g]:7777"))
        .withMessage("the host '[::g]' is unknown");
  }
}
