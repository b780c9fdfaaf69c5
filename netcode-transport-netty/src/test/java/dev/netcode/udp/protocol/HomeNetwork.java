package dev.netcode.udp.protocol;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.*;
import java.util.function.BiPredicate;

/** An internet with home routers, in virtual time. Its addresses are labels: it opens no socket. */
final class HomeNetwork {
  static final long MILLI_NANOS = 1_000_000;

  /** How a router chooses the outer port of a mapping. */
  enum Ports {
    KEPT,
    RANDOM_FOR_EACH_PEER
  }

  /** A router that lets in only replies, and does not loop back to its own outer address. */
  final class Router {
    final InetAddress outer;
    private final Ports ports;
    private final Map<InetSocketAddress, Machine> inside = new HashMap<>();
    private final Map<List<InetSocketAddress>, Integer> outerPorts = new HashMap<>();
    private final Map<Flow, Machine> flows = new HashMap<>();
    private int portShift;

    Router(Ports ports) {
      this.ports = ports;
      outer = address("203.0.113." + (routers.size() + 1), 1).getAddress();
      routers.put(outer, this);
    }

    /** Adds a machine. All homes use the same private addresses, as real ones do. */
    Machine add() {
      int index = inside.size();
      Machine machine = new Machine(address("192.168.1." + (index + 2), 7777 + index), this);
      inside.put(machine.address, machine);
      return machine;
    }

    /** Forgets every mapping. A router that keeps ports may then hand out different ones. */
    void forget(boolean newPorts) {
      outerPorts.clear();
      flows.clear();
      portShift += newPorts ? 100 : 0;
    }

    private InetSocketAddress translate(Machine machine, InetSocketAddress to) {
      int port =
          ports == Ports.KEPT
              ? machine.address.getPort() + portShift
              : outerPorts.computeIfAbsent(
                  List.of(machine.address, to), flow -> random.nextInt(20_000, 65_536));
      flows.put(new Flow(port, to), machine);
      return new InetSocketAddress(outer, port);
    }
  }

  /** A socket, behind a router or with a public address. It is off while it has no endpoint. */
  final class Machine implements DatagramSink {
    final InetSocketAddress address;
    final Set<InetSocketAddress> destinations = new HashSet<>();
    Endpoint endpoint;
    long datagramsSent;
    private final Router router;

    private Machine(InetSocketAddress address, Router router) {
      this.address = address;
      this.router = router;
      machines.add(this);
    }

    @Override
    public void send(byte[] datagram, int length, InetSocketAddress to) {
      FuzzScript.check(length <= PacketFormat.MAX_DATAGRAM_BYTES, "A datagram is bounded");
      FuzzScript.check(!HostTraversal.isAlias(to), "An alias never reaches a socket");
      destinations.add(to);
      datagramsSent++;
      byte[] bytes = Arrays.copyOf(datagram, length);
      if (to.getAddress().isSiteLocalAddress()) {
        after(1, () -> deliver(router == null ? null : router.inside.get(to), bytes, address));
        return;
      }
      InetSocketAddress from = router == null ? address : router.translate(this, to);
      boolean loopsBack = from.getAddress().equals(to.getAddress());
      if (!loopsBack && !blocked.test(from, to) && random.nextDouble() >= loss) {
        after(delayMillis + random.nextInt(jitterMillis + 1), () -> arrive(bytes, from, to));
      }
    }
  }

  private record Flow(int outerPort, InetSocketAddress peer) {}

  private record Event(long nanos, long order, Runnable action) {}

  final Random random;
  long nowNanos;
  int delayMillis = 25;
  int jitterMillis = 10;
  double loss = 0.02;
  BiPredicate<InetSocketAddress, InetSocketAddress> blocked = (from, to) -> false;

  private final List<Machine> machines = new ArrayList<>();
  private final Map<InetAddress, Router> routers = new HashMap<>();
  private final Map<InetSocketAddress, Machine> servers = new HashMap<>();
  private final PriorityQueue<Event> events =
      new PriorityQueue<>(Comparator.comparingLong(Event::nanos).thenComparingLong(Event::order));
  private long order;

  HomeNetwork(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    nowNanos = random.nextLong() / 2;
  }

  static InetSocketAddress address(String literal, int port) {
    return TraversalFormat.socket(NetUtil.createByteArrayFromIpAddressString(literal), port);
  }

  Machine addPublic(InetSocketAddress address) {
    return servers.computeIfAbsent(address, free -> new Machine(address, null));
  }

  /** Runs for one millisecond. */
  void step() {
    nowNanos += MILLI_NANOS;
    while (!events.isEmpty() && events.peek().nanos <= nowNanos) {
      events.poll().action.run();
    }
    for (Machine machine : machines) {
      if (machine.endpoint != null && machine.endpoint.wakeNanos() <= nowNanos) {
        machine.endpoint.advance(nowNanos);
      }
    }
  }

  private void after(int millis, Runnable action) {
    events.add(new Event(nowNanos + millis * MILLI_NANOS, order++, action));
  }

  private void arrive(byte[] bytes, InetSocketAddress from, InetSocketAddress to) {
    Router router = routers.get(to.getAddress());
    deliver(
        router == null ? servers.get(to) : router.flows.get(new Flow(to.getPort(), from)),
        bytes,
        from);
  }

  private void deliver(Machine machine, byte[] bytes, InetSocketAddress from) {
    if (machine != null && machine.endpoint != null) {
      machine.endpoint.receive(bytes, bytes.length, from, nowNanos);
    }
  }
}
