package chase;

import dev.netcode.client.ClientStats;
import dev.netcode.client.GameClient;
import dev.netcode.report.Correction;
import dev.netcode.report.TickReport;
import dev.netcode.transport.Transport;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.teavm.jso.dom.html.HTMLDocument;

/** Shows how the connection and the prediction are doing. */
final class StatusBar {
  private final Map<Correction.Cause, Integer> corrections = new EnumMap<>(Correction.Cause.class);
  private final Map<String, String> shown = new HashMap<>();

  void count(TickReport report) {
    report.corrections().forEach(each -> corrections.merge(each.cause(), 1, Integer::sum));
  }

  void show(GameClient<?> client, Transport transport) {
    ClientStats stats = client.stats();
    set("state", client.disconnect() == null ? client.state() : client.disconnect());
    set("player", client.playerId() < 0 ? "none" : client.playerId());
    set("round-trip", (int) stats.roundTripMillis() + " ms");
    set("corrections", corrections.isEmpty() ? "none" : corrections);
    set("malformed", stats.malformedDatagrams() + transport.drops().getOrDefault("malformed", 0L));
  }

  private void set(String id, Object value) {
    String text = value.toString();
    if (!text.equals(shown.put(id, text))) {
      // The server writes a disconnect's detail, so it must never be taken for markup.
      HTMLDocument.current().getElementById(id).setTextContent(text);
    }
  }
}
