package dev.netcode.browser;

import static dev.netcode.transport.ConnectionState.CLOSED;
import static dev.netcode.transport.ConnectionState.CONNECTING;

import dev.netcode.session.WebFormat;
import dev.netcode.session.WebSession;
import dev.netcode.transport.Disconnect;
import dev.netcode.transport.Disconnect.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The browser's side of a session. It joins on its first link, and resumes on each later one. It
 * takes its timeouts from the server, and runs whether or not the game gets animation frames.
 */
final class PageSession extends WebSession implements LinkKeeper.Owner {
  private static final int TIMER_MILLIS = 20;
  private static final long REQUEST_RETRY_NANOS = 100_000_000;

  /** A server's keep-alives are at most a second apart. */
  private static final long SILENT_LINK_NANOS = 1_200_000_000;

  /** A page that is awake gets a UDP client's grace. The server's longer one is for frozen time. */
  private static final long AWAKE_GRACE_NANOS = 20_000_000_000L;

  /** A hidden tab's timer runs once a second, so the rest of a longer pause counts as frozen. */
  private static final long LONGEST_AWAKE_PAUSE_NANOS = 1_000_000_000;

  private final Platform platform;
  private final LinkKeeper links;
  private final Runnable onMalformed;
  private final long startNanos;
  private List<Runnable> cancellations = List.of();
  private byte @Nullable [] token;
  private long timeoutNanos;
  private long resumeGraceNanos;
  private long advancedNanos;

  /** The part of the server's present silence for which the page was awake. */
  private long awakeSilenceNanos;

  /** The join or resume that the link in use has yet to get an answer to. */
  private byte @Nullable [] request;

  private long requestDueNanos;

  PageSession(Platform platform, byte[] credential, long joinTimeoutNanos, Runnable onMalformed) {
    super(platform.nanoTime());
    this.platform = platform;
    this.onMalformed = onMalformed;
    links = new LinkKeeper(platform, this);
    request = WebFormat.join(credential);
    timeoutNanos = joinTimeoutNanos;
    startNanos = platform.nanoTime();
    requestDueNanos = startNanos;
    advancedNanos = startNanos;
  }

  void start() {
    String missing = platform.missingFeature();
    if (missing == null) {
      cancellations =
          List.of(
              platform.repeat(this::advance, TIMER_MILLIS),
              platform.onLeavingPage(this::leavePage));
      advance();
    } else {
      fail(new Disconnect(Reason.ERROR, missing), startNanos);
    }
  }

  /** Does whatever is due, and frees the links and the timer once the session has ended. */
  void advance() {
    long nowNanos = platform.nanoTime();
    if (state() == CONNECTING && nowNanos - startNanos >= timeoutNanos) {
      fail(
          new Disconnect(
              Reason.TIMED_OUT,
              "No answer in "
                  + timeoutNanos / 1_000_000
                  + " ms. Check that the server runs and that UDP reaches its port"),
          nowNanos);
    }
    watchSilence(nowNanos);
    runTimers(nowNanos);
    if (state() != CLOSED) {
      links.maintain(nowNanos);
      repeatRequest(nowNanos);
    } else if (isFinished()) {
      cancellations.forEach(Runnable::run);
      links.close();
    }
  }

  @Override
  public boolean isSilent() {
    return state() != CONNECTING && silenceNanos(platform.nanoTime()) >= SILENT_LINK_NANOS;
  }

  @Override
  public void linkChanged() {
    if (token != null) {
      request = WebFormat.packet(WebFormat.RESUME, token);
    }
    requestDueNanos = platform.nanoTime();
    advance();
  }

  @Override
  public void received(byte[] packet) {
    if (WebFormat.isValid(packet, packet.length)) {
      receive(packet, packet.length, platform.nanoTime());
    } else {
      onMalformed.run();
    }
    // A hidden tab's timers are throttled, but its datagrams are not.
    advance();
  }

  @Override
  public void linkFailed(String message) {
    if (state() == CONNECTING) {
      // A browser does not tell a page which of these it was.
      fail(
          new Disconnect(
              Reason.ERROR,
              "The browser could not connect. Check that the server runs, that UDP reaches its"
                  + " port, and that the pin is its current one or its certificate is trusted. The"
                  + " browser says: "
                  + message),
          platform.nanoTime());
    }
    advance();
  }

  @Override
  protected void handshake(byte[] packet, long nowNanos) {
    if (WebFormat.type(packet) != WebFormat.ACCEPT) {
      onMalformed.run();
      return;
    }
    request = null;
    links.accepted();
    if (state() == CONNECTING) {
      token = WebFormat.token(packet);
      timeoutNanos = WebFormat.timeoutMillis(packet) * 1_000_000L;
      resumeGraceNanos = WebFormat.resumeGraceMillis(packet) * 1_000_000L;
      establish(WebFormat.timeoutMillis(packet), nowNanos);
    }
  }

  @Override
  protected void sendPacket(byte[] packet, int length) {
    links.send(packet, length);
  }

  /** The timer runs at a fixed interval, which is as short as any deadline. */
  @Override
  protected void wakeBy(long deadlineNanos) {}

  @Override
  protected long timeoutNanos() {
    return timeoutNanos;
  }

  @Override
  protected long resumeGraceNanos() {
    return resumeGraceNanos;
  }

  @Override
  protected boolean pingsWhileReconnecting() {
    return true;
  }

  private void watchSilence(long nowNanos) {
    long silenceNanos = silenceNanos(nowNanos);
    long awakeNanos = Math.min(nowNanos - advancedNanos, LONGEST_AWAKE_PAUSE_NANOS);
    advancedNanos = nowNanos;
    awakeSilenceNanos = Math.min(awakeSilenceNanos + awakeNanos, silenceNanos);
    if (state() != CONNECTING
        && state() != CLOSED
        && (awakeSilenceNanos - timeoutNanos >= AWAKE_GRACE_NANOS
            || silenceNanos - timeoutNanos >= resumeGraceNanos)) {
      fail(
          new Disconnect(
              Reason.TIMED_OUT,
              "Reconnecting failed, and nothing arrived for "
                  + silenceNanos / 1_000_000
                  + " ms. Reload the page, which fetches a new pin if the server has restarted"),
          nowNanos);
    }
  }

  /** The game is told too, since the browser may keep the page and show it again. */
  private void leavePage() {
    fail(new Disconnect(Reason.LEFT, "The page was closed"), platform.nanoTime());
  }

  private void repeatRequest(long nowNanos) {
    if (request != null && nowNanos - requestDueNanos >= 0) {
      requestDueNanos = nowNanos + REQUEST_RETRY_NANOS;
      links.send(request, request.length);
    }
  }
}
