package dev.netcode.udp.io;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.RecvByteBufAllocator.ExtendedHandle;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadSizerTest {
  private static final int SLOT_BYTES = 100;

  private final ReadSizer sizer = new ReadSizer(SLOT_BYTES);
  private final ExtendedHandle handle = sizer.newHandle();

  @Test
  void growsWithinABurstAndThenReadsASteadyFlowInOneSmallCall() {
    sizer.maxMessagesPerRead(4096);
    assertThat(slotsOffered(200)).containsExactly(2, 4, 8, 16, 32, 64, 64, 64);

    for (int wake = 0; wake < 10; wake++) {
      slotsOffered(8);
    }
    assertThat(slotsOffered(8)).containsExactly(11);
  }

  /** Runs the loop of Netty's epoll channel over a socket that holds some datagrams. */
  private List<Integer> slotsOffered(int datagrams) {
    List<Integer> offered = new ArrayList<>();
    handle.reset(new EmbeddedChannel().config());
    int left = datagrams;
    do {
      int slots = handle.guess() / SLOT_BYTES;
      int read = Math.min(slots, left);
      offered.add(slots);
      left -= read;
      handle.lastBytesRead(read * SLOT_BYTES);
      handle.incMessagesRead(read);
    } while (handle.continueReading(() -> true));
    handle.readComplete();
    return offered;
  }
}
