package dev.netcode.browser;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;
import org.teavm.jso.browser.Window;
import org.teavm.jso.core.JSArray;
import org.teavm.jso.typedarrays.Int8Array;

/** The datagrams of one of the browser's {@code WebTransport} objects. */
final class BrowserLink implements Platform.Link {
  /** How many datagrams may wait in the browser, in each direction. */
  private static final int QUEUED_DATAGRAMS = 256;

  private final Platform.Listener listener;
  private @Nullable JSObject transport;
  private @Nullable JSObject writer;

  BrowserLink(String url, List<byte[]> hashes, Platform.Listener listener) {
    this.listener = listener;
    JSArray<Int8Array> values = new JSArray<>();
    hashes.forEach(hash -> values.push(Int8Array.copyFromJavaArray(hash)));
    transport = open(url, values, this::start, listener::ended);
  }

  @Override
  public void send(byte[] packet, int length) {
    if (writer != null) {
      write(writer, Int8Array.copyFromJavaArray(Arrays.copyOf(packet, length)), QUEUED_DATAGRAMS);
    }
  }

  @Override
  public void close() {
    JSObject closing = transport;
    transport = null;
    writer = null;
    if (closing != null) {
      // Closing discards what the writer holds, and it passes that on only after this task.
      Window.setTimeout(() -> close(closing), 0);
    }
  }

  private void start() {
    if (transport != null) {
      writer = newWriter(transport, QUEUED_DATAGRAMS);
      read(transport, datagram -> listener.received(datagram.copyToJavaArray()));
      listener.ready();
    }
  }

  /** The constructor throws if the page's security policy forbids the address. */
  @JSBody(
      params = {"url", "hashes", "onReady", "onEnded"},
      script =
          """
          function fail(error) { onEnded(String(error)); }
          var options = { requireUnreliable: true, congestionControl: 'low-latency' };
          if (hashes.length > 0) {
            options.serverCertificateHashes = hashes.map(function (hash) {
              return { algorithm: 'sha-256', value: hash };
            });
          }
          try {
            var transport = new WebTransport(url, options);
            transport.ready.then(function () { onReady(); }, function () {});
            transport.closed.then(function () { onEnded('The server closed the connection'); }, fail);
            return transport;
          } catch (error) {
            Promise.resolve(error).then(fail);
            return null;
          }
          """)
  private static native @Nullable JSObject open(
      String url, JSArray<Int8Array> hashes, OnReady onReady, OnEnded onEnded);

  /** Safari has only {@code createWritable}, and older browsers have only {@code writable}. */
  @JSBody(
      params = {"transport", "queued"},
      script =
          """
          var datagrams = transport.datagrams;
          datagrams.incomingHighWaterMark = datagrams.incomingMaxBufferedDatagrams = queued;
          datagrams.outgoingHighWaterMark = datagrams.outgoingMaxBufferedDatagrams = queued;
          return (datagrams.createWritable ? datagrams.createWritable() : datagrams.writable).getWriter();
          """)
  private static native JSObject newWriter(JSObject transport, int queued);

  /** Reads and writes fail only when the connection does, which is reported once, elsewhere. */
  @JSBody(
      params = {"transport", "onDatagram"},
      script =
          """
          var reader = transport.datagrams.readable.getReader();
          function next() { reader.read().then(take, function () {}); }
          function take(result) {
            if (!result.done) {
              next();
              onDatagram(new Int8Array(result.value));
            }
          }
          next();
          """)
  private static native void read(JSObject transport, OnDatagram onDatagram);

  @JSBody(
      params = {"writer", "datagram", "queued"},
      script =
          """
          if (writer.desiredSize > -queued) {
            writer.write(new Uint8Array(datagram)).then(null, function () {});
          }
          """)
  private static native void write(JSObject writer, Int8Array datagram, int queued);

  @JSBody(params = "transport", script = "transport.close();")
  private static native void close(JSObject transport);

  @JSFunctor
  private interface OnReady extends JSObject {
    void run();
  }

  @JSFunctor
  private interface OnEnded extends JSObject {
    void accept(String message);
  }

  @JSFunctor
  private interface OnDatagram extends JSObject {
    void accept(Int8Array datagram);
  }
}
