package dev.netcode.udp;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.netcode.transport.Admission;
import dev.netcode.transport.Admission.Accept;
import dev.netcode.transport.Admission.Refuse;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TicketsTest {
  private static final String SERVER = "ab".repeat(32);

  private Instant now = Instant.ofEpochSecond(1_800_000_000);
  private final Tickets tickets = new Tickets(new byte[32], () -> now.toEpochMilli());
  private Admission admission = tickets.admission(SERVER);

  @Test
  void aTicketWorksOnceHoweverItIsSpelled() {
    String ticket = tickets.issue(SERVER, "Zoë");
    assertThat(judge(ticket)).isEqualTo(new Accept("Zoë"));
    assertThat(refusal(ticket)).contains("already used");
    assertThat(refusal(ticket + "==\n")).contains("already used");
    assertThat(judge(tickets.issue(SERVER, "Zoë"))).isEqualTo(new Accept("Zoë"));
  }

  @Test
  void needsItsServerAndItsSecret() {
    assertThat(refusal(tickets.issue("cd".repeat(32), "ann"))).contains("another server");
    assertThat(
            refusal(
                new Tickets("x".repeat(32).getBytes(US_ASCII), () -> now.toEpochMilli())
                    .issue(SERVER, "ann")))
        .contains("secret");
    assertThat(refusal("")).contains("needs a ticket");
    assertThat(refusal("not base 64!")).contains("needs a ticket");
  }

  @Test
  void carriesItsMatch() {
    assertThat(judge(tickets.issue(SERVER, "Zoë", " Red "))).isEqualTo(new Accept("Zoë", "red"));
    assertThat(judge(tickets.issue(SERVER, "x".repeat(256), "m".repeat(64))))
        .isEqualTo(new Accept("x".repeat(256), "m".repeat(64)));
    assertThatThrownBy(() -> tickets.issue(SERVER, "ann", "")).hasMessageContaining("match's name");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anyChangedByteSpoilsIt(boolean forMatch) {
    byte[] ticket =
        Base64.getUrlDecoder()
            .decode(forMatch ? tickets.issue(SERVER, "ann", "red") : tickets.issue(SERVER, "ann"));
    for (int i = 0; i < ticket.length; i++) {
      byte[] changed = ticket.clone();
      changed[i] ^= 1;
      assertThat(judge(Base64.getUrlEncoder().encodeToString(changed))).isInstanceOf(Refuse.class);
    }
  }

  @Test
  void expiresAndStaysDeadWhenTheClockIsSetBack() {
    String used = tickets.issue(SERVER, "ann");
    String unused = tickets.issue(SERVER, "bob");
    assertThat(judge(used)).isEqualTo(new Accept("ann"));
    now = now.plusSeconds(60);
    assertThat(refusal(unused)).contains("expired");
    now = now.minusSeconds(30);
    assertThat(refusal(used)).contains("expired");
  }

  @Test
  void refusesRatherThanForgetsWhenItsMemoryIsFull() {
    admission = tickets.new TicketAdmission(SERVER, 1);
    assertThat(judge(tickets.issue(SERVER, "ann"))).isEqualTo(new Accept("ann"));
    assertThat(refusal(tickets.issue(SERVER, "bob"))).contains("too many");
    now = now.plusSeconds(60);
    assertThat(judge(tickets.issue(SERVER, "bob"))).isEqualTo(new Accept("bob"));
  }

  @Test
  void rejectsWeakOrSenselessArguments() {
    assertThatThrownBy(() -> Tickets.withSecret(new byte[31])).hasMessageContaining("32");
    assertThatThrownBy(() -> tickets.issue("ann", SERVER)).hasMessageContaining("fingerprint");
    assertThatThrownBy(() -> tickets.issue(SERVER, "")).hasMessageContaining("identity");
    assertThatThrownBy(() -> tickets.issue(SERVER, "ann", Duration.ofHours(1)))
        .hasMessageContaining("10 minutes");
  }

  private Admission.Verdict judge(String ticket) {
    return admission.admit(ticket.getBytes(US_ASCII)).toCompletableFuture().join();
  }

  private String refusal(String ticket) {
    return ((Refuse) judge(ticket)).reason();
  }
}
