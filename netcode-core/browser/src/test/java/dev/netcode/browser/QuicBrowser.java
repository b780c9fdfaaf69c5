package dev.netcode.browser;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.netcode.transport.ClientTransport;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;

/**
 * Stands in for a browser, with Netty's QUIC client. A page has one thread, which a lock imitates
 * here.
 */
final class QuicBrowser implements Platform {
  static final EventLoop LOOP =
      new SingleThreadIoEventLoop(
          null, new DefaultThreadFactory("browser", true), NioIoHandler.newFactory());

  final InetSocketAddress server;
  final List<byte[]> hashes;

  /** The certificate that the server showed to each link. */
  final List<X509Certificate> shown = new CopyOnWriteArrayList<>();

  volatile String origin = "http://localhost:8080";
  volatile String protocol = "webtransport";

  /** The newest QUIC connection. */
  volatile QuicChannel connection;

  /** With an empty pin, it trusts any certificate. */
  QuicBrowser(InetSocketAddress server, String pin) {
    this.server = server;
    hashes = Target.hashes(pin);
  }

  synchronized ClientTransport connect(byte[] credential, Duration joinTimeout) {
    ClientTransport client = new WebTransportClient(this, credential, joinTimeout.toNanos());
    return (ClientTransport)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {ClientTransport.class},
            (proxy, method, arguments) -> {
              synchronized (this) {
                try {
                  return method.invoke(client, arguments);
                } catch (InvocationTargetException thrown) {
                  throw thrown.getCause();
                }
              }
            });
  }

  synchronized void inPage(Runnable task) {
    task.run();
  }

  @Override
  public String missingFeature() {
    return null;
  }

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public Runnable repeat(Runnable task, int intervalMillis) {
    Future<?> timer =
        LOOP.scheduleAtFixedRate(() -> inPage(task), intervalMillis, intervalMillis, MILLISECONDS);
    return () -> timer.cancel(false);
  }

  @Override
  public Runnable onLeavingPage(Runnable task) {
    return () -> {};
  }

  @Override
  public Link open(Listener listener) {
    return new QuicBrowserLink(this, listener);
  }
}
