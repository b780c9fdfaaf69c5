package dev.netcode.arena;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JoinCommandTest {
  @Test
  void anAddressIsNeverTakenForAnInvite() {
    assertThat(List.of("localhost:7777", "join1.example:7777", "[::1]:7777", "nonsense"))
        .noneMatch(JoinCommand::isInvite);
    assertThat(List.of("join1-abc", " \"JOIN1-ab\nc\" ")).allMatch(JoinCommand::isInvite);
  }
}
