package dev.netcode.udp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import java.util.ArrayList;
import java.util.List;

/** Records what a connection delivers. */
public final class QueuedReceiver implements Receiver {
  public final List<String> texts = new ArrayList<>();
  public final List<Disconnect> ends = new ArrayList<>();

  @Override
  public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
    texts.add(new String(bytes, offset, length, UTF_8));
  }

  @Override
  public void closed(Disconnect why) {
    ends.add(why);
  }

  public List<Disconnect.Reason> reasons() {
    return ends.stream().map(Disconnect::reason).toList();
  }
}
