package dev.netcode.udp.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MailboxTest {
  private static final int MAX_COST = 256 * 1024;

  private final Drops drops = new Drops();
  private final Mailbox mailbox = new Mailbox(drops, Drop.RECEIVE_QUEUE_FULL);

  @Test
  void dropsTheOldestOfTheNoisyAndNoEvent() {
    List<Integer> noisy = new ArrayList<>();
    List<Integer> quiet = new ArrayList<>();
    List<Integer> events = new ArrayList<>();
    Recipient toNoisy = recorder(noisy);
    Recipient toQuiet = recorder(quiet);
    for (int i = 0; i < 20_000; i++) {
      post(toNoisy, i);
      if (i % 400 == 0) {
        int number = i / 400;
        post(toQuiet, number);
        mailbox.unpublished().addEvent(() -> events.add(number));
      }
      mailbox.publish(MAX_COST);
    }
    mailbox.deliver();

    assertThat(noisy).hasSizeBetween(50, MAX_COST / MailboxBatch.ENTRY_COST);
    assertThat(noisy).isEqualTo(range(20_000 - noisy.size(), 20_000));
    assertThat(quiet).isEqualTo(events).isEqualTo(range(0, 50));
    assertThat(drops.snapshot()).containsEntry("receive-queue-full", 20_000L - noisy.size());
  }

  @Test
  void losesNothingWhenARecipientThrows() {
    List<Integer> received = new ArrayList<>();
    post(recorder(received), 0);
    mailbox
        .unpublished()
        .addEvent(
            () -> {
              throw new IllegalStateException();
            });
    post(recorder(received), 1);
    mailbox.publish(MAX_COST);

    assertThatIllegalStateException().isThrownBy(mailbox::deliver);
    mailbox.deliver();
    assertThat(received).containsExactly(0, 1);
  }

  @Test
  void asksForOneWakeUpUntilItIsEmptied() {
    Recipient recipient = recorder(new ArrayList<>());
    List<Boolean> wakeUps = new ArrayList<>(List.of(mailbox.publish(MAX_COST)));
    for (int i = 0; i < 4; i++) {
      post(recipient, i);
      wakeUps.add(mailbox.publish(MAX_COST));
      if (i == 2) {
        mailbox.deliver();
      }
    }
    assertThat(wakeUps).containsExactly(false, true, false, false, true);
  }

  private void post(Recipient recipient, int number) {
    byte[] bytes = ByteBuffer.allocate(4 + number % 300).putInt(number).array();
    mailbox.unpublished().add(recipient, bytes, 0, bytes.length, number);
  }

  private static Recipient recorder(List<Integer> numbers) {
    return (bytes, offset, length, nanos) -> {
      int number = ByteBuffer.wrap(bytes).getInt(offset);
      assertThat(length).isEqualTo(4 + number % 300);
      assertThat(nanos).isEqualTo(number);
      numbers.add(number);
    };
  }

  private static List<Integer> range(int from, int to) {
    return IntStream.range(from, to).boxed().toList();
  }
}
