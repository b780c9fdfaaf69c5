package dev.netcode.udp.io;

import dev.netcode.udp.protocol.Drop;
import dev.netcode.udp.protocol.Drops;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** The datagrams that other I/O threads have read for one thread. Any thread may add to it. */
final class HandoffQueue {
  private static final int MAX_DATAGRAMS = 4096;

  private final EndpointDriver driver;
  private final Drops drops;
  private final Runnable delivery;
  private List<Datagram> waiting = new ArrayList<>();

  HandoffQueue(EndpointDriver driver, Drops drops) {
    this.driver = driver;
    this.drops = drops;
    delivery = driver.yieldingToReads(this::deliver);
  }

  /** Queues a datagram and keeps its array, or drops it if the queue is full. */
  void add(byte[] bytes, InetSocketAddress sender) {
    boolean first;
    synchronized (this) {
      if (waiting.size() == MAX_DATAGRAMS) {
        drops.count(Drop.RECEIVE_QUEUE_FULL);
        return;
      }
      first = waiting.isEmpty();
      waiting.add(new Datagram(bytes, sender));
    }
    if (first) {
      driver.execute(delivery);
    }
  }

  private void deliver() {
    List<Datagram> taken;
    synchronized (this) {
      taken = waiting;
      waiting = new ArrayList<>();
    }
    for (Datagram datagram : taken) {
      driver.receive(datagram.bytes, datagram.bytes.length, datagram.sender);
    }
  }

  private static final class Datagram {
    final byte[] bytes;
    final InetSocketAddress sender;

    Datagram(byte[] bytes, InetSocketAddress sender) {
      this.bytes = bytes;
      this.sender = sender;
    }
  }
}
