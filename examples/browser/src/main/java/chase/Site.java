package chase;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.function.Supplier;

/** Serves the page to this machine. A published game leaves this to its HTTPS server. */
final class Site implements AutoCloseable {
  /** The files of the page, which are on the class path, and their types. */
  static final Map<String, String> FILES =
      Map.of(
          "index.html", "text/html; charset=utf-8",
          "netcode.js", "text/javascript",
          "classes.wasm-runtime.js", "text/javascript",
          "classes.wasm", "application/wasm");

  private final HttpServer http;

  Site(int port, int gamePort, Supplier<String> pin) throws IOException {
    try {
      http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    } catch (BindException inUse) {
      throw new IOException(
          "Cannot serve the page on port " + port + ". Choose another with -Dbrowser.args=PORT",
          inUse);
    }
    for (Map.Entry<String, String> file : FILES.entrySet()) {
      byte[] content = read(file.getKey());
      String path = file.getKey().equals("index.html") ? "/" : "/" + file.getKey();
      http.createContext(path, exchange -> reply(exchange, file.getValue(), content));
    }
    // The pin changes every week, so each page asks for it.
    http.createContext(
        "/server.txt",
        exchange -> reply(exchange, "text/plain", (gamePort + " " + pin.get()).getBytes(UTF_8)));
    http.start();
  }

  URI url() {
    return URI.create("http://127.0.0.1:" + http.getAddress().getPort() + "/");
  }

  static byte[] read(String file) throws IOException {
    try (InputStream in = Site.class.getResourceAsStream("/META-INF/resources/" + file)) {
      if (in == null) {
        throw new IOException(file + " has not been built. Run: mvn -q -Pbrowser package");
      }
      return in.readAllBytes();
    }
  }

  private static void reply(HttpExchange exchange, String type, byte[] content) throws IOException {
    try (exchange) {
      if (exchange.getRequestURI().getPath().equals(exchange.getHttpContext().getPath())) {
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        exchange.sendResponseHeaders(200, content.length);
        exchange.getResponseBody().write(content);
      } else {
        exchange.sendResponseHeaders(404, -1);
      }
    }
  }

  @Override
  public void close() {
    http.stop(0);
  }
}
