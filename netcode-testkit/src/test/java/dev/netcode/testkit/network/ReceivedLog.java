package dev.netcode.testkit.network;

import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Receiver;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Records what a connection delivers. Each datagram starts with a number. */
final class ReceivedLog implements Receiver {
  final List<Integer> numbers = new ArrayList<>();
  final List<Long> arrivals = new ArrayList<>();
  final List<Disconnect> closes = new ArrayList<>();

  static byte[] numbered(int number) {
    return ByteBuffer.allocate(4).putInt(number).array();
  }

  @Override
  public void received(byte[] bytes, int offset, int length, long arrivalNanos) {
    numbers.add(ByteBuffer.wrap(bytes, offset, length).getInt());
    arrivals.add(arrivalNanos);
  }

  @Override
  public void closed(Disconnect why) {
    closes.add(why);
  }
}
