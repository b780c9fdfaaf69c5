package dev.netcode.testkit.transport;

import dev.netcode.testkit.network.Route;
import dev.netcode.testkit.network.VirtualClient;
import dev.netcode.testkit.network.VirtualNetwork;
import dev.netcode.testkit.network.VirtualServer;
import dev.netcode.transport.ClientTransport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

class VirtualConformanceTest extends TransportConformance<VirtualServer> {
  private static final Route OPEN = Route.roundTrip(Duration.ofMillis(20)).withDuplication(0.2);

  private final VirtualNetwork network = new VirtualNetwork(1);
  private final List<VirtualClient> clients = new ArrayList<>();
  private Route route = OPEN;

  // FaultyTransportTest adds its defects here.
  UnaryOperator<byte[]> changeCredential = UnaryOperator.identity();
  UnaryOperator<ClientTransport> wrapClient = UnaryOperator.identity();

  @Override
  protected VirtualServer openServer() {
    return network.server();
  }

  @Override
  protected ClientTransport connect(VirtualServer server, byte[] credential) {
    VirtualClient client = network.connect(route, changeCredential.apply(credential));
    clients.add(client);
    return wrapClient.apply(client);
  }

  @Override
  protected void letTimePass(Duration duration) {
    network.advance(duration);
  }

  @Override
  protected void setLinkCut(boolean cut) {
    route = cut ? OPEN.withLoss(1) : OPEN;
    clients.forEach(client -> client.setRoute(route));
  }
}
