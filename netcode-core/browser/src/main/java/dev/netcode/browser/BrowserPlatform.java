package dev.netcode.browser;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.browser.Performance;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.events.Registration;

/** The real browser. */
final class BrowserPlatform implements Platform {
  private final String url;
  private final List<byte[]> hashes;

  BrowserPlatform(String url, List<byte[]> hashes) {
    this.url = url;
    this.hashes = hashes;
  }

  @Override
  public @Nullable String missingFeature() {
    // Browsers hide WebTransport from an insecure page, so this must be asked first.
    if (!isSecureContext()) {
      return "WebTransport needs a secure context. Serve this page over HTTPS, or from localhost";
    }
    if (!hasWebTransport()) {
      return "This browser lacks WebTransport. Use a newer browser";
    }
    if (!hashes.isEmpty() && !readsCertificateHashes()) {
      return "This browser's WebTransport lacks certificate hashes. Use a newer browser, or give"
          + " the server a real certificate";
    }
    return null;
  }

  @Override
  public long nanoTime() {
    return (long) (Performance.now() * 1e6);
  }

  @Override
  public Runnable repeat(Runnable task, int intervalMillis) {
    int timer = Window.setInterval(task::run, intervalMillis);
    return () -> Window.clearInterval(timer);
  }

  @Override
  public Runnable onLeavingPage(Runnable task) {
    Registration registration = Window.current().onEvent("pagehide", event -> task.run());
    return registration::dispose;
  }

  @Override
  public Link open(Listener listener) {
    return new BrowserLink(url, hashes, listener);
  }

  @JSBody(script = "return isSecureContext;")
  private static native boolean isSecureContext();

  @JSBody(script = "return typeof WebTransport === 'function';")
  private static native boolean hasWebTransport();

  /** A browser reads the options that it knows before it refuses the empty address. */
  @JSBody(
      script =
          """
          var read = false;
          var options = Object.defineProperty({}, 'serverCertificateHashes', {
            get: function () { read = true; return []; }
          });
          try { new WebTransport('', options); } catch (refused) {}
          return read;
          """)
  private static native boolean readsCertificateHashes();
}
