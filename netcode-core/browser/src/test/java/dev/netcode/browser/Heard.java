package dev.netcode.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import java.util.ArrayList;
import java.util.List;

/** Records what a connection delivers. */
final class Heard implements Receiver {
  final List<String> texts = new ArrayList<>();
  Disconnect close;

  @Override
  public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
    texts.add(new String(bytes, offset, length, UTF_8));
  }

  @Override
  public void closed(Disconnect why) {
    close = why;
  }
}
